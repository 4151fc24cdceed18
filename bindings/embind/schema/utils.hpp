// The array helpers of the poornn library: random numbers, complex arithmetic and convolution index maps.
#pragma once

#include "schema/window.hpp"
#include "utils/complex.hpp"
#include "utils/random.hpp"
#include "utils/scan.hpp"

namespace ndwindow::schema {

NDWINDOW_KERNEL(random_uniform, seed, low, high, out);
NDWINDOW_KERNEL(random_normal, seed, out);
NDWINDOW_KERNEL(complex_backward, dz, dzc, dy, out);
NDWINDOW_KERNEL(complex_sign, x, out);
NDWINDOW_KERNEL(scan_to_csc, shape, windows, base, indptr, indices);

}  // namespace ndwindow::schema
