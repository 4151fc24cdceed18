// Running a job without losing the digits of 64-bit integers. Where float64 would round them, a reducer that ignores a
// common offset is given their exact distances to a pivot of their series instead. bindings/js/rolling does the same.
#pragma once

#include "api/rolling_groups.hpp"

namespace ndw::detail {

/// The core's `rolling`, with pivots where they are needed.
void roll(ApiCall& call, const RollingJob& job);

/// The same for each group of a job whose rows are sorted.
void roll_groups(ApiCall& call, const Grouping& grouping, const RollingJob& sorted);

}  // namespace ndw::detail
