// The gather: boxes of one size from many places. Samples and regrouped rows are patches along axis 0.
#pragma once

#include "window/placement.hpp"

namespace ndwindow {

/// Fills the row-major `out` with one patch of `x` after another. Its shape is [n, ...placement.extent], less the
/// first extent where the patches are paired. A bad coordinate fails before anything is written.
void patches(Context& context, const Array& x, const Placement& placement, const Outside& outside, const Array& out);

}  // namespace ndwindow
