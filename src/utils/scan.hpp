// Convolution index maps: which flat cells of an image each window holds.
#pragma once

#include "array/array.hpp"
#include "window/geometry.hpp"

namespace ndwindow {

/// Fills the two lists of a CSC pattern with a column per window. Windows, cells and flat indices count in row-major
/// order from `base`, and cells beyond an edge wrap. `indptr` has one entry per window and one more.
void scan_to_csc(Context& context, const Dims& shape, const PerAxis<AxisWindows>& windows, Index base,
                 const Array& indptr, const Array& indices);

}  // namespace ndwindow
