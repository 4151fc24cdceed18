// Putting patches back, any number at a time.
#pragma once

#include "fold/canvas.hpp"
#include "window/placement.hpp"

namespace ndwindow {

/// Adds `patches`, [n, ...placement.extent]. A bad coordinate fails before anything is changed. It gives the
/// blend's `may_overflow` from now on.
bool stitch_add(Context& context, const Array& patches, const Placement& placement, const Blend& blend,
                const Stitching& state);

/// Writes the result so far, and leaves the state as it is.
void stitch_finish(Context& context, const Blend& blend, const Stitching& state, const Array& out);

}  // namespace ndwindow
