// Statistics over ranges of rows, and over groups.
#pragma once

#include "rolling/grouped/groups.hpp"
#include "rolling/grouped/labels.hpp"
#include "rolling/grouped/numbering.hpp"
#include "rolling/grouped/sorted_rows.hpp"
#include "rolling/ranged/ranges.hpp"
#include "rolling/ranged/times.hpp"
#include "schema/statistic.hpp"
#include "schema/window.hpp"

namespace ndwindow::schema {

NDWINDOW_CONSTANT(kMaxGroups);
NDWINDOW_CONSTANT(kMostSortedBytes);
NDWINDOW_CONSTANT(kMostSlackOfWhole);
NDWINDOW_ENUM(Toward, kSorted, kOriginal);
NDWINDOW_STRUCT(FoundGroups, count, is_declined, are_adjacent);
NDWINDOW_STRUCT(TimeSpec, span, holds_start, holds_end, holds_later_ties, is_centered, rounding);
NDWINDOW_STRUCT(TimeExtent, earliest, latest);

NDWINDOW_KERNEL(group_rows, labels, offsets, places);
NDWINDOW_KERNEL(number_labels, labels, nulls, seed, numbers);
NDWINDOW_KERNEL(reorder_rows, from, places, direction, to);
NDWINDOW_KERNEL(rolling_groups, x, offsets, places, windows, outside, statistic, out);
NDWINDOW_KERNEL(time_ranges, times, group_offsets, spec, starts, stops);
NDWINDOW_KERNEL(time_extent, times, group_offsets);
NDWINDOW_KERNEL(bucket_ranges, times, group_offsets, edges, holds_end, starts, stops);
NDWINDOW_KERNEL(sort_times, times, group_offsets, order, kept_offsets);
NDWINDOW_KERNEL(rolling_ranges, x, starts, stops, statistic, out);

}  // namespace ndwindow::schema
