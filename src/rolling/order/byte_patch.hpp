// A patch of an image as column histograms take it: one byte for each cell, in the order of the values.
#pragma once

#include "rolling/order/ranking.hpp"
#include "rolling/scan/workspace.hpp"

namespace ndwindow {

/// The windows of a patch along one of its two axes.
struct PatchSide {
  Offset size;
  Offset step;
  Offset count;
  Offset pitch;      ///< From cell to cell.
  Offset out_pitch;  ///< From result to result.

  Offset extent() const { return (count - 1) * step + size; }
};

/// Values that are not all bytes are sorted, and cut into buckets that are numbered by a byte.
class BytePatch {
 public:
  /// Keeps the coordinates of the cells of a patch within 16 bits.
  static constexpr Index kLongestSide = 8192;

  /// Takes the cells from `corner` on, which are uint8 or float64. Gives false after a failure.
  bool read(Workspace& space, Values corner, const PatchSide& rows, const PatchSide& columns);

  /// The value with `rank` others before it, among the cells that have this byte in the window at (row, column).
  [[gnu::always_inline]] double value(Offset byte, Offset rank, Offset row, Offset column) const {
    return bucket_size_ == 0 ? static_cast<double>(byte) : value_in_bucket(byte, rank, row, column);
  }

  PatchSide down{};
  PatchSide across{};
  const uint8_t* bytes = nullptr;  ///< A missing cell has the greatest.
  const uint8_t* gaps = nullptr;   ///< Beside `bytes`, 1 for each missing cell; null if there is none.

 private:
  double value_in_bucket(Offset bucket, Offset rank, Offset row, Offset column) const;

  Offset bucket_size_ = 0;  ///< 0 where the bytes are the values.
  Ranking ranking_;
  uint16_t* rows_ = nullptr;  ///< By rank, as are the columns.
  uint16_t* columns_ = nullptr;
};

}  // namespace ndwindow
