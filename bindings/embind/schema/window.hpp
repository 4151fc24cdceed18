// The geometry and the boundaries.
#pragma once

#include "schema/array.hpp"
#include "window/box.hpp"
#include "window/geometry.hpp"

namespace ndwindow::schema {

NDWINDOW_ENUM(Boundary, kConstant, kEdge, kReflect, kSymmetric, kWrap, kMissing);
NDWINDOW_ENUM(Pad, kExplicit, kNone, kStart, kCenter, kEnd, kSame, kCover);
NDWINDOW_STRUCT(Outside, boundaries, fill);
NDWINDOW_STRUCT(WindowSpec, size, step, dilation, pad, before, after);
NDWINDOW_STRUCT(AxisWindows, size, step, dilation, before, after, count);

NDWINDOW_KERNEL(place_windows, spec, length);
NDWINDOW_KERNEL(extract, from, origin, outside, to);

}  // namespace ndwindow::schema
