// IEEE 754 binary16, which neither SIMD128 nor C++20 has: an element is its 16 bits.
#pragma once

#include <cstdint>

#include "array/dims.hpp"

namespace ndwindow {

// Each converts `count` elements, a multiple of four.

/// Exact, down to the payload of a NaN.
void widen_halves(const uint16_t* from, float* to, Offset count);
/// Rounds to nearest, ties to even; from 65520 up that is infinity.
void round_to_halves(const float* from, uint16_t* to, Offset count);
/// The same, rounding only once.
void round_to_halves(const double* from, uint16_t* to, Offset count);

/// `count` may be any number.
bool any_half_is_nan(const uint16_t* halves, Offset count);

/// The value of one element.
double half_value(int bits);

}  // namespace ndwindow
