#include "rolling/scan/grid.hpp"

namespace ndwindow {

Grid::Lines::Lines(const Grid& grid, Index junk) : counts_(grid.count), pitches_(grid.result_strides()) {
  while (counts_.size() > 0 && (counts_.back() == 1 || pitches_.back() < length + junk)) {
    length += static_cast<Offset>((counts_.pop() - 1) * pitches_.pop());
  }
  line_ = Dims(counts_.size(), 0);
}

bool Grid::Lines::next() {
  if (first >= 0 && !advance(line_, counts_)) return false;
  first = static_cast<Offset>(dot(line_, pitches_));
  return true;
}

PerAxis<Pass> passes_of(const Grid& grid) {
  PerAxis<Pass> passes;
  auto valid = static_cast<Offset>(grid.tile_cells());
  for (int axis = 0; axis < grid.rank(); ++axis) {
    if (grid.size[axis] == 1) continue;
    const auto pitch = static_cast<Offset>(grid.strides[axis]);
    const auto size = static_cast<Offset>(grid.size[axis]);
    valid -= (size - 1) * pitch;
    passes.push({valid / pitch, pitch, size});
  }
  if (passes.size() == 0) passes.push({1, valid, 1});
  return passes;
}

}  // namespace ndwindow
