// The geometry, boundaries and patches.
#pragma once

#include "schema/array.hpp"
#include "window/geometry.hpp"
#include "window/patches.hpp"

namespace ndwindow::schema {

NDWINDOW_ENUM(Boundary, kConstant, kEdge, kReflect, kSymmetric, kWrap);
NDWINDOW_ENUM(Pad, kExplicit, kNone, kStart, kCenter, kEnd, kSame, kCover);
NDWINDOW_STRUCT(Outside, boundary, fill);
NDWINDOW_STRUCT(WindowSpec, size, step, dilation, pad, before, after);
NDWINDOW_STRUCT(AxisWindows, size, step, dilation, before, after, count);
NDWINDOW_STRUCT(Placement, coords, axes, shift, extent, paired);

NDWINDOW_KERNEL(place_windows, spec, length);
NDWINDOW_KERNEL(extract, from, origin, outside, to);
NDWINDOW_KERNEL(patches, x, placement, outside, out);
NDWINDOW_SCALAR(tile_count, length, size, step);
NDWINDOW_KERNEL(tile_coords, shape, size, step, shift, coords);

}  // namespace ndwindow::schema
