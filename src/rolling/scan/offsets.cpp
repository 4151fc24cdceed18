#include "rolling/scan/offsets.hpp"

namespace ndwindow {

Offset* list_cells(Workspace& space, const Grid& grid) {
  const auto cells = static_cast<Offset>(grid.window_cells());
  auto* offsets = space.offsets.get<Offset>(space.context, cells);
  if (offsets == nullptr) return nullptr;
  list_offsets(grid.size, grid.strides, offsets);
  for (Offset j = 0, kept = 0; j < cells && space.footprint != nullptr; ++j) {
    if (space.footprint[j] != 0) offsets[kept++] = offsets[j];
  }
  return offsets;
}

}  // namespace ndwindow
