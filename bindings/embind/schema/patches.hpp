// Patches at given coordinates, and the coordinates of tiles.
#pragma once

#include "schema/window.hpp"
#include "window/patches.hpp"

namespace ndwindow::schema {

NDWINDOW_STRUCT(Placement, coords, axes, shift, extent, paired);

NDWINDOW_KERNEL(patches, x, placement, outside, out);
NDWINDOW_SCALAR(tile_count, length, size, step);
NDWINDOW_KERNEL(tile_coords, shape, size, step, shift, coords);

}  // namespace ndwindow::schema
