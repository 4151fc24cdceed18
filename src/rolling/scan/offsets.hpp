// A window as a list of its cells, for shapes that no pass can slide.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/window_op.hpp"
#include "rolling/scan/workspace.hpp"

namespace ndwindow {

/// How many cells of a window count.
inline Index cells_in_window(const Workspace& space, const Grid& grid) {
  return space.footprint != nullptr ? space.footprint_cells : grid.window_cells();
}

/// The ascending offsets, from a window's first cell, of the cells that count; null after a failure.
Offset* list_cells(Workspace& space, const Grid& grid);

/// Merges the cells at `offsets` for each of `length` adjacent windows. Lanes may go beyond those.
template <WindowOp Op>
[[gnu::noinline]] void scan_offsets(const Op& op, const Offset* offsets, Offset count, const typename Op::Value* in,
                                    typename Op::Value* out, Offset length) {
  for (Offset k = 0; k < length; k += Op::kLanes) {
    auto state = op.lift(in + k + offsets[0]);
    for (Offset j = 1; j < count; ++j) state = extend<Side::kLater>(op, state, in + k + offsets[j], j);
    op.finish(out + k, state);
  }
}

}  // namespace ndwindow
