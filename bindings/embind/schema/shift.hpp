// Shifts and differences.
#pragma once

#include "rolling/shift/shift.hpp"
#include "schema/statistic.hpp"

namespace ndwindow::schema {

NDWINDOW_ENUM(Lagged, kValue, kDifference, kRelative);
NDWINDOW_STRUCT(Shift, gives, axis, rows, missing, empty);

NDWINDOW_KERNEL(shift_rows, x, group_offsets, shift, out);

}  // namespace ndwindow::schema
