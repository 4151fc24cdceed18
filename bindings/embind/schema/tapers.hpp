// Named weights for the cells of a window.
#pragma once

#include "schema/array.hpp"
#include "window/tapers.hpp"

namespace ndwindow::schema {

NDWINDOW_KERNEL(gaussian_weights, size, out);
NDWINDOW_KERNEL(hann_weights, size, out);

}  // namespace ndwindow::schema
