// Labels to groups, and rows in the order of their groups.
#pragma once

#include "rolling/grouped/labels.hpp"
#include "rolling/grouped/numbering.hpp"
#include "rolling/grouped/sorted_rows.hpp"
#include "schema/array.hpp"

namespace ndwindow::schema {

NDWINDOW_CONSTANT(kMaxGroups);
NDWINDOW_CONSTANT(kMostSortedBytes);
NDWINDOW_ENUM(Toward, kSorted, kOriginal);
NDWINDOW_STRUCT(FoundGroups, count, is_declined, are_adjacent);

NDWINDOW_KERNEL(group_rows, labels, offsets, places);
NDWINDOW_KERNEL(number_labels, labels, nulls, seed, numbers);
NDWINDOW_KERNEL(reorder_rows, from, places, direction, to);

}  // namespace ndwindow::schema
