// The `groups` of `rolling`: which rows share a label, and working on the rows in that order.
#pragma once

#include <functional>

#include "api/owned_array.hpp"
#include "api/rolling_job.hpp"

namespace ndw::detail {

/// Rows sorted by label, stably.
struct Grouping {
  OwnedArray offsets;  ///< int32: the place of each group's first row, and then the number of rows.
  /// int32: the place of each row. Absent if the rows of each group already follow one another.
  std::optional<OwnedArray> places;
};

/// `labels` must be a list of `rows` numbers.
Grouping read_groups(ApiCall& call, const Layout& labels, Index rows);

/// Has `run` do a job like this one, in which `axis` is axis 0 and the rows are sorted. The results go back to their
/// own rows, and positions among the sorted rows become those of x.
void in_group_order(ApiCall& call, const Grouping& grouping, Index axis, const RollingJob& job,
                    const std::function<void(const RollingJob&)>& run);

/// Calls `run` for each group of a job whose rows are sorted.
void for_each_group(const Grouping& grouping, const RollingJob& sorted,
                    const std::function<void(const RollingJob&)>& run);

}  // namespace ndw::detail
