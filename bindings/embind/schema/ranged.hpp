// Statistics over ranges of rows.
#pragma once

#include "rolling/ranged/ranges.hpp"
#include "rolling/ranged/times.hpp"
#include "schema/statistic.hpp"

namespace ndwindow::schema {

NDWINDOW_STRUCT(TimeSpec, span, holds_start, holds_end, holds_later_ties);

NDWINDOW_KERNEL(time_ranges, times, group_offsets, spec, starts, stops);
NDWINDOW_KERNEL(rolling_ranges, x, starts, stops, statistic, out);

}  // namespace ndwindow::schema
