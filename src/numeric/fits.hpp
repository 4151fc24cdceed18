// Finding the values that a conversion to integers would clamp.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// The row-major position of the first element of the real `values` that, once rounded half to even, lies outside the
/// integer `dtype`; or -1. NaN and the infinities lie outside every one.
Index first_misfit(Context& context, const Array& values, DType dtype);

}  // namespace ndwindow
