#include "array/tiles.hpp"

#include <cstdlib>

namespace ndwindow {

bool Tiles::next() {
  int axis = shape_.size() - 1;
  if (started_) {
    for (; axis >= 0 && (origin[axis] += tile_[axis]) >= shape_[axis]; --axis) origin[axis] = 0;
    if (axis < 0) return false;
  }
  started_ = true;
  for (axis = 0; axis < shape_.size(); ++axis) {
    extent[axis] = std::min(tile_[axis], shape_[axis] - origin[axis]);
    if (extent[axis] <= 0) return false;
  }
  return true;
}

Dims grow_tile(const Dims& shape, Index budget, Dims tile) {
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    const Index others = product(tile) / tile[axis];
    tile[axis] = std::max(tile[axis], std::min(shape[axis], budget / others));
    if (tile[axis] < shape[axis]) break;
  }
  return tile;
}

Dims dense_tile(const Dims& shape, Index budget) { return grow_tile(shape, budget, Dims(shape.size(), 1)); }

void lengthen_runs(const Dims& shape, const Dims& strides, Index run, Dims& tile) {
  Dims innermost_first;
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    if (strides[axis] == 0 || shape[axis] <= 1) continue;
    innermost_first.insert_sorted(axis, [&](Index a, Index b) { return std::abs(strides[a]) < std::abs(strides[b]); });
  }
  for (const Index axis : innermost_first) {
    tile[axis] = std::max(tile[axis], std::min(shape[axis], run));
    run = ceil_div(run, tile[axis]);
  }
}

Dims moving_tile(const Dims& shape, const Dims& strides, Index width, Index tile_bytes) {
  const Index budget = std::max<Index>(tile_bytes / width, 1);
  if (product(shape) <= budget) return shape;
  const Index run = std::max<Index>(tile_bytes / (width <= 4 ? 512 : 1024), 1);
  Dims tile(shape.size(), 1);
  lengthen_runs(shape, dense_strides(shape), run, tile);
  lengthen_runs(shape, strides, run, tile);
  return grow_tile(shape, budget, tile);
}

void Stretches::add(Range range) {
  if (range.empty()) return;
  if (count > 0 && range.start <= ranges[count - 1].stop) {
    ranges[count - 1].stop = std::max(ranges[count - 1].stop, range.stop);
  } else {
    ranges[count++] = range;
  }
}

StretchBoxes::StretchBoxes(const PerAxis<Stretches>& axes)
    : origin(axes.size(), 0), extent(origin), axes_(axes), choice_(origin) {
  for (const Stretches& axis : axes) counts_.push(axis.count);
}

bool StretchBoxes::next() {
  if (started_ ? !advance(choice_, counts_) : product(counts_) == 0) return false;
  started_ = true;
  for (int axis = 0; axis < axes_.size(); ++axis) {
    const Range range = axes_[axis].ranges[choice_[axis]];
    origin[axis] = range.start;
    extent[axis] = range.length();
  }
  return true;
}

}  // namespace ndwindow
