// One tile of a rolling statistic, from reading to writing: it picks the working dtype and the kernel.
#pragma once

#include "rolling/ops/cell_reader.hpp"
#include "rolling/scan/grid.hpp"
#include "rolling/weighted/weighting.hpp"

namespace ndwindow {

class TileReducer {
 public:
  /// `size` is a window's on every axis of a box. A constant NaN outside is missing. `split_axis` is CellReader's.
  TileReducer(Context& context, const Array& x, const Outside& outside, const Statistic& statistic, const Dims& size,
              const Array& out, int split_axis = CellReader::kNoSplit);

  /// The dtype in which the kernels take a tile that does, or does not, reach outside the array.
  DType working_dtype(bool reaches_outside) const;

  /// Reads `box`, which is the tile of `grid`, and fills `part` with its results. That is a box of `out`, or has
  /// another storage.
  void reduce(const Box& box, const Grid& grid, const Array& part);

 private:
  void read_footprint(const Array& footprint);
  Values fetch(const Box& box);
  bool holds_extremes(const Grid& grid, Values tile) const;
  Values compute(const Grid& grid, Values tile);
  void deliver(const Box& box, const Grid& grid, Values results, const Array& part);
  /// The results alone, row-major. They are moved only if junk lies between them.
  void* compacted(const Grid& grid, void* results, Offset width);
  void make_positions_absolute(const Box& box, const Grid& grid, double* positions) const;

  Context& context_;
  const Array& x_;
  const Array& out_;
  const Outside& outside_;
  const Statistic& statistic_;
  Dims size_;
  Index cells_;  ///< Of a window, less those that a footprint leaves out.
  int split_axis_;
  bool has_fill_;
  bool is_exact_ = false;
  CellReader reader_;
  Workspace space_;
  Buffer footprint_;
  std::optional<Weighting> weighting_;
};

}  // namespace ndwindow
