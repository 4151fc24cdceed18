// Overlap-add and col2im: the adjoint of cutting windows.
#pragma once

#include "fold/canvas.hpp"
#include "window/geometry.hpp"

namespace ndwindow {

/// The windows of one axis of the result, and where `w` keeps them.
struct FoldAxis {
  AxisWindows windows;
  int window_axis = 0;  ///< The axis of `w` that counts the windows.
  int cell_axis = -1;   ///< The one that counts their cells, or -1 if this axis is not windowed.
};

/// Puts the windows `w` back into `out`, one tile of `out` at a time.
void fold(Context& context, const Array& w, const PerAxis<FoldAxis>& axes, const Blend& blend, const Array& out);

/// Adds the windows `w` to running totals, for `stitch_finish` to write. The windows may start inside: `before` is
/// then negative. It gives the blend's `may_overflow` from now on.
bool fold_add(Context& context, const Array& w, const PerAxis<FoldAxis>& axes, const Blend& blend,
              const Stitching& state);

}  // namespace ndwindow
