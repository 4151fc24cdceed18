// Statistics over the windows of the one geometry.
#pragma once

#include "rolling/statistic.hpp"
#include "window/boundary.hpp"
#include "window/geometry.hpp"

namespace ndwindow {

/// Fills `out`, whose shape is the window counts. `x` is real, with a rank of at least 1, and `windows` has an entry
/// for each of its axes; `before` may be negative there. On an axis whose outside is missing, only the part of
/// a window that can hold data counts towards kMaxWindowCells.
void rolling(Context& context, const Array& x, const PerAxis<AxisWindows>& windows, const Outside& outside,
             const Statistic& statistic, const Array& out);

/// The windows without the cells that lie outside an axis of this length in all of them, so that a window far longer
/// than the data costs no more. It moves the statistic's ranked cell to match.
AxisWindows without_unreachable_cells(AxisWindows windows, Index length, Statistic& statistic);

}  // namespace ndwindow
