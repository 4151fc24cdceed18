// Sequences, conversions, random numbers and complex arithmetic.
#pragma once

#include "numeric/complex.hpp"
#include "numeric/half.hpp"
#include "numeric/random.hpp"
#include "numeric/sequence.hpp"
#include "numeric/ticks.hpp"
#include "schema/array.hpp"

namespace ndwindow::schema {

NDWINDOW_KERNEL(arange, start, step, out);
NDWINDOW_SCALAR(half_value, bits);
NDWINDOW_KERNEL(divide_ticks, ticks, per_unit, out);
NDWINDOW_KERNEL(random_uniform, seed, low, high, out);
NDWINDOW_KERNEL(random_normal, seed, out);
NDWINDOW_KERNEL(complex_backward, dz, dzc, dy, out);
NDWINDOW_KERNEL(complex_sign, x, out);

}  // namespace ndwindow::schema
