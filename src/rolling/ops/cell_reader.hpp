// Reading the tile of a statistic from its one or two inputs. NaN, the `missing` value and a missing outside all become
// NaN there.
#pragma once

#include "rolling/ops/exact.hpp"
#include "window/box.hpp"

namespace ndwindow {

class CellReader {
 public:
  static constexpr int kNoSplit = -1;

  /// Without `outside`, every box lies within x. With a `split_axis`, a box has one more axis after that one, and the
  /// positions of the two add up to one of x: so a tile can hold windows that interleave, or lie far apart.
  CellReader(const Array& x, const Statistic& statistic, const Outside& outside = {}, int split_axis = kNoSplit);

  /// The box as the next stage, row-major, with NaN for what is missing. `as` holds its values, and is float64 for two
  /// inputs. A paired statistic without a y gets the places along its `position_axis`, which count on outside x.
  Values read(Workspace& space, const Box& box, DType as);
  /// The box of an integer x as the next stage, for ExactOp; null after a failure.
  Wide* read_exact(Workspace& space, const Box& box);

  bool is_inside(const Box& box) const;
  /// Whether a value of x stands for missing ones.
  bool has_marker() const { return marker_.has_value(); }

 private:
  /// How `read_split` and `read_plain` store the cells of one input in a tile.
  struct CellFormat {
    std::optional<DType> dtype;    ///< What they are converted to. Without one, they become Wide.
    std::optional<Scalar> marker;  ///< The value, in the input's dtype, that makes a cell missing.

    Offset width() const { return dtype ? width_of(*dtype) : Offset{sizeof(Wide)}; }
  };

  /// Reads a box that has the extra axis of `split_axis_`, if there is one.
  void read_split(Context& context, const Array& from, const Box& box, const CellFormat& format, std::byte* tile);
  /// Reads a box with the axes of `from`.
  void read_plain(Context& context, const Array& from, const Box& box, const CellFormat& format, std::byte* tile);
  /// Fills a plane with each cell's place, less an offset that is 0 for a box that starts within x.
  void list_places(const Box& box, double* plane) const;

  const Array& x_;
  const Statistic& statistic_;
  Outside outside_;
  int split_axis_;
  std::optional<Scalar> marker_;  ///< In the dtype of x.
  std::optional<Scalar> y_marker_;
  Buffer integers_;  ///< A box as 64-bit integers, before they are rounded or widened.
  Buffer slice_;     ///< One slice of a split box that reaches outside.
};

/// The value of this dtype that a statistic's `missing` stands for, if there is one.
std::optional<Scalar> marker_for(DType dtype, const std::optional<Scalar>& missing);

}  // namespace ndwindow
