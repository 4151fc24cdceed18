// The cells of windows, written out for a function that the core cannot call.
#pragma once

#include "window/boundary.hpp"
#include "window/geometry.hpp"

namespace ndwindow {

/// Fills the start of the 1-D float64 `cells` with whole windows, row-major, and gives their number. `windows` has an
/// entry for each axis of `x`. `first` is the number of windows that earlier calls with as many `cells` have given, and
/// is below their total. `cells` has room for at least one window.
Index list_window_cells(Context& context, const Array& x, const PerAxis<AxisWindows>& windows, const Outside& outside,
                        Index first, const Array& cells);

}  // namespace ndwindow
