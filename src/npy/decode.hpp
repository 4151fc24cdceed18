// Stored elements that a typed array cannot hold as they are: big-endian ones, and float16.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Fills the 1-D `out` from the 1-D uint8 array `bytes`. With `is_half`, `out` is float32.
void decode_elements(Context& context, const Array& bytes, bool big_endian, bool is_half, const Array& out);

}  // namespace ndwindow
