// Statistics over all the rows so far.
#pragma once

#include "rolling/prefix/expanding.hpp"
#include "schema/ewm.hpp"
#include "schema/ranged.hpp"

namespace ndwindow::schema {

NDWINDOW_KERNEL(expanding, x, group_offsets, statistic, out);

}  // namespace ndwindow::schema
