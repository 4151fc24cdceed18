// The stored elements of a .npy file, which may be big-endian and need not be aligned.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Fills the 1-D `out` from the 1-D uint8 array `bytes`, which holds elements of dtype `stored`.
void decode_elements(Context& context, const Array& bytes, DType stored, bool big_endian, const Array& out);

}  // namespace ndwindow
