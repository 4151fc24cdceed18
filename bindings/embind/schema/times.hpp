// Windows and buckets of time, as ranges of rows.
#pragma once

#include "rolling/ranged/times.hpp"
#include "schema/array.hpp"

namespace ndwindow::schema {

NDWINDOW_CONSTANT(kMostSlackOfWhole);
NDWINDOW_STRUCT(TimeSpec, span, holds_start, holds_end, holds_later_ties, is_centered, rounding);
NDWINDOW_STRUCT(TimeSearch, bounds, rows);
NDWINDOW_STRUCT(TimeExtent, earliest, latest);

NDWINDOW_KERNEL(time_ranges, times, group_offsets, spec, starts, stops);
NDWINDOW_KERNEL(time_extent, times, group_offsets);
NDWINDOW_KERNEL(check_times, times, group_offsets);
NDWINDOW_KERNEL(find_times, times, group_offsets, bound_offsets, passes_equal, search, second_search);
NDWINDOW_KERNEL(find_sessions, times, group_offsets, gap, rounding, first_rows, session_offsets);
NDWINDOW_KERNEL(sort_times, times, group_offsets, order, kept_offsets);

}  // namespace ndwindow::schema
