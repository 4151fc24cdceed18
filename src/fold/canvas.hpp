// Putting values back: a box of the result in working memory, onto which windows and patches are stamped.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "array/context.hpp"
#include "window/box.hpp"

namespace ndwindow {

/// kWola is Σw·v / Σw², which undoes windows that were weighted as they were cut. It needs weights.
enum class Reduce : uint8_t { kSum, kMean, kMin, kMax, kWola };

/// How overlapping values combine.
struct Blend {
  Reduce reduce = Reduce::kSum;
  Boundaries boundaries;
  /// With the rank of the result: a window's size on the windowed axes and 1 on the others. Not for min and max.
  std::optional<Array> weights;
  /// For cells that nothing covers, and for NaN in an integer result.
  std::optional<Scalar> empty;
  /// For kMean with the Hann window: a cell that only zero weights reach takes the plain mean of those values.
  bool fills_holes = false;
  /// Whether the running totals hold a term large enough to overflow, as `fold_add` or `stitch_add` has told.
  bool may_overflow = false;

  /// Whether the result depends on which cells are covered, or with how much weight.
  bool needs_cover() const { return reduce != Reduce::kSum || empty.has_value(); }
  /// Whether the totals are divided by the cover.
  bool divides() const { return reduce == Reduce::kMean || reduce == Reduce::kWola; }
  /// What a cell holds before anything is stamped on it.
  double initial() const;
};

/// Adding a smaller term to a finite total cannot overflow: it is below half the last digit of the largest float64.
inline constexpr double kHugeTerm = 0x1p969;

/// Running totals between calls, in float64 arrays that the caller keeps. Under `fills_holes`, a cell that only zero
/// weights have reached holds the plain sum of those values, and its cover is their number, negated.
struct Stitching {
  Array totals;  ///< The result's shape, at first Blend::initial().
  Array cover;   ///< That shape with 1 on the axes that are not placed, at first 0. Unused unless the blend needs it.
};

/// Blend::weights in working memory.
class Weights {
 public:
  Weights(Context& context, const Blend& blend, int rank);

  const double* values = nullptr;  ///< Null where there are none.
  Dims strides;                    ///< Zero on axes of one entry.
  double largest = 1;              ///< The greatest finite magnitude, and at least 1.

 private:
  Buffer buffer_;
};

/// Copies of a stamp along one axis, with what each adds to the positions and to the two indices.
struct Repeats {
  int axis = 0;
  Index count = 1;
  Index position = 0;
  Index value = 0;
  Index weight = 0;
};

/// Values in working memory, and the positions they go to. All strides are in elements.
struct Stamp {
  Box box;
  DType dtype = DType::kFloat64;  ///< float32 or float64.
  const std::byte* values = nullptr;
  Dims value_strides;
  const double* weights = nullptr;
  Dims weight_strides;
  Repeats repeats;  ///< More than one only where all lie inside the box on their axis.
};

/// The dtype in which to stamp an array of this dtype: float32 where that holds every value.
inline DType stamp_dtype(DType dtype) {
  return dtype == DType::kFloat32 || width_of(dtype) <= 2 ? DType::kFloat32 : DType::kFloat64;
}

class Canvas {
 public:
  /// `shape` is the whole result's. `cover_shape` is the same with 1 on the axes along which the cover is constant.
  Canvas(Context& context, const Blend& blend, const Dims& shape, const Dims& cover_shape)
      : may_overflow(blend.may_overflow), context_(context), blend_(blend), shape_(shape), cover_shape_(cover_shape) {}

  /// Starts on a blank box of the result.
  void clear(const Dims& origin, const Dims& extent);
  /// Starts on a box of running totals that are kept elsewhere, as float64. `cover` is ignored unless it is needed.
  void load(const Dims& origin, const Dims& extent, const Array& totals, const Array& cover);
  void store(const Array& totals, const Array& cover);

  /// Whether the boundary takes any of these positions into the box.
  bool touches(int axis, const Lattice& lattice) const;
  /// The box's cells on one axis.
  Range cells(int axis) const { return {origin_[axis], origin_[axis] + extent_[axis]}; }
  /// Looks for huge terms among values that are about to be stamped with these weights.
  void survey(DType dtype, const std::byte* values, Offset count, const Weights& weights);
  /// Adds the cells of a stamp that land in the box.
  void stamp(const Stamp& stamp);
  /// Writes the box into the same place of `out`, as final values. Where the totals may have overflowed, a mean that is
  /// not finite fails with kMeanOverflows.
  void finish(const Array& out);

  bool may_overflow;  ///< As in Blend, including what `survey` has seen.

 private:
  struct Walk;

  bool has_constant_cover(int axis) const { return cover_shape_[axis] < shape_[axis]; }
  bool move_to(const Dims& origin, const Dims& extent);
  Array cover_box(const Array& cover) const;
  /// The cover of each cell of the box; null if there is no cover, or after a failure.
  const double* cover_of_cells();
  void set_holes_apart();
  void merge_holes();
  void stamp_from(int axis, const Stamp& stamp, Walk& walk);

  Context& context_;
  const Blend& blend_;
  Dims shape_;
  Dims cover_shape_;
  Dims origin_;
  Dims extent_;
  Dims strides_;
  Dims cover_extent_;
  Dims cover_strides_;
  double* totals_ = nullptr;
  double* cover_ = nullptr;
  // While stamps are added under `fills_holes`, the sums and the numbers of the values without weight; else null.
  double* hole_totals_ = nullptr;
  double* hole_counts_ = nullptr;
  Buffer hole_totals_buffer_;
  Buffer hole_counts_buffer_;
  Buffer totals_buffer_;
  Buffer cover_buffer_;
  Buffer spread_buffer_;
};

}  // namespace ndwindow
