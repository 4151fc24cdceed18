// Random arrays. `out` is 1-D, float32 or float64.
#pragma once

#include <cstdint>

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Uniform on [low, high), also after rounding to float32. Fails with kBadValue if the dtype has no number in there.
void random_uniform(Context& context, uint64_t seed, double low, double high, const Array& out);

/// Standard normal, by Marsaglia's polar method.
void random_normal(Context& context, uint64_t seed, const Array& out);

}  // namespace ndwindow
