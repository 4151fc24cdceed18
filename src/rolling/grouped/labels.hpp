// From a label for each row to the rows of each group.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

inline constexpr Index kMaxGroups = Index{1} << 24;

struct FoundGroups {
  Index count = 0;
  bool is_declined = false;  ///< The labels lie too far apart for a table. Numbers from 0 without gaps never do.
  bool are_adjacent = true;  ///< The rows of each group follow one another, so `places` is not written.
};

/// Sorts rows by their integer `labels`, stably, with the groups in order of first appearance. `offsets` gets the place
/// of each group's first row and then the number of rows, and `places` the place of each row. There are at most
/// INT32_MAX rows.
FoundGroups group_rows(Context& context, const Array& labels, const Array& offsets, const Array& places);

}  // namespace ndwindow
