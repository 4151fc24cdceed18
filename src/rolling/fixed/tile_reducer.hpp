// One tile of a rolling statistic, from reading to writing: it picks the working dtype and the kernel.
#pragma once

#include "rolling/ops/cell_reader.hpp"
#include "rolling/scan/grid.hpp"
#include "rolling/weighted/weighting.hpp"

namespace ndwindow {

class TileReducer {
 public:
  /// `size` is a window's on every axis of a box. `split_axis` is CellReader's.
  TileReducer(Context& context, const Array& x, const Outside& outside, const Statistic& statistic, const Dims& size,
              DType result_dtype, int split_axis = CellReader::kNoSplit);

  /// The dtype in which the kernels take a tile that does, or does not, reach outside the array.
  DType working_dtype(bool reaches_outside) const;

  /// Reads `box`, which is the tile of `grid`, and fills `part` with its results. `part` is a box of `unwritten`, whose
  /// elements after it may be left with junk: the caller must fill those later.
  void reduce(const Box& box, const Grid& grid, const Array& part, const Array& unwritten);

 private:
  void read_footprint(const Array& footprint);
  Values fetch(const Box& box);
  /// Whether the tile holds values so large or small that the statistic would leave float64's range on the way.
  bool needs_rescaling(const Grid& grid, Values tile) const;
  /// Whether the tile still holds its cells after the kernel has run.
  bool survives_kernel(const Grid& grid, Values tile) const;
  Values run_kernel(const Grid& grid, Values tile);
  /// The results of the tile as it is, in `destination` if the kernel can put them there. Absent if it needs rescaling.
  std::optional<Values> reduce_unscaled(const Grid& grid, Values tile, Values destination);
  void deliver(const Box& box, const Grid& grid, Values results, const Array& part);
  /// The results alone, row-major. They are moved only if junk lies between them.
  void* compacted(const Grid& grid, void* results, Offset width);
  void make_positions_absolute(const Box& box, const Grid& grid, double* positions) const;

  Context& context_;
  const Array& x_;
  const Outside& outside_;
  const Statistic& statistic_;
  Dims size_;
  Index cells_;  ///< Of a window, less those that a footprint leaves out.
  int split_axis_;
  DType result_dtype_;
  bool has_fill_;  ///< Whether any axis has the constant boundary.
  bool has_missing_outside_;
  bool is_exact_ = false;                ///< The statistic is computed in 128-bit integers.
  bool presumes_complete_tiles_ = true;  ///< Until one has had a missing cell, which makes more of them likely.
  CellReader reader_;
  Workspace space_;
  Buffer footprint_;
  std::optional<Weighting> weighting_;
};

}  // namespace ndwindow
