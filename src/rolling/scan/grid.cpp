#include "rolling/scan/grid.hpp"

namespace ndwindow {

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
