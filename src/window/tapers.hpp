// Weights that fall towards a window's edges. Each function fills the 1-D `out`, row-major, for a window of `size`.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// They peak at 1 in the middle, and have σ = size / 8 on each axis.
void gaussian_weights(Context& context, const Dims& size, const Array& out);

/// The periodic Hann window, sin²(πj / size), multiplied over the axes. It is 1 on an axis of one cell.
void hann_weights(Context& context, const Dims& size, const Array& out);

}  // namespace ndwindow
