// Sequences, the ranges of integers, random numbers and complex arithmetic.
#pragma once

#include "numeric/complex.hpp"
#include "numeric/fits.hpp"
#include "numeric/random.hpp"
#include "numeric/sequence.hpp"
#include "schema/array.hpp"

namespace ndwindow::schema {

NDWINDOW_KERNEL(arange, start, step, out);
NDWINDOW_KERNEL(first_misfit, values, dtype);
NDWINDOW_KERNEL(random_uniform, seed, low, high, out);
NDWINDOW_KERNEL(random_normal, seed, out);
NDWINDOW_KERNEL(complex_backward, dz, dzc, dy, out);
NDWINDOW_KERNEL(complex_sign, x, out);

}  // namespace ndwindow::schema
