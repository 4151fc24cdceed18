// One tile of a rolling statistic, from reading to writing: it picks the working dtype and the kernel.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"
#include "window/box.hpp"

namespace ndwindow {

class TileReducer {
 public:
  /// `size` is a window's on every axis of `x`. A constant NaN outside is missing.
  TileReducer(Context& context, const Array& x, const Outside& outside, const Statistic& statistic, const Dims& size,
              DType result_dtype);

  /// The dtype in which the kernels take a tile that does, or does not, reach outside the array.
  DType working_dtype(bool reaches_outside) const;

  /// Reads `box`, which is the tile of `grid`, and fills `out` with its results.
  void reduce(const Box& box, const Grid& grid, const Array& out);

 private:
  Values compute(const Grid& grid, Values tile, DType result_dtype);
  void reduce_exactly(const Box& box, const Grid& grid, const Array& out);
  /// The results alone, row-major. They are moved only if junk lies between them.
  void* compacted(const Grid& grid, void* results, Offset width);
  void make_positions_absolute(const Box& box, const Grid& grid, double* positions) const;

  Context& context_;
  const Array& x_;
  const Outside& outside_;
  const Statistic& statistic_;
  Dims size_;
  Index cells_;
  bool outside_is_missing_;
  bool is_exact_;
  Workspace space_;
  Buffer weight_buffer_;
  double* weights_ = nullptr;
};

/// Whether the cells outside count as missing.
bool is_missing(const Outside& outside);

}  // namespace ndwindow
