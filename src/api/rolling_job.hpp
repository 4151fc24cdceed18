// The arguments of the core's `rolling`, as one value that the steps before it can rearrange.
#pragma once

#include "api/call.hpp"
#include "rolling/statistic.hpp"
#include "window/boundary.hpp"
#include "window/geometry.hpp"

namespace ndw::detail {

struct RollingJob {
  core::Array x;
  core::PerAxis<core::AxisWindows> windows;
  core::Outside outside;
  core::Statistic statistic;
  core::Array out;

  /// The same job, with axis `order[i]` of every array as axis i.
  RollingJob permuted(const core::Dims& order) const;
  /// The job for some entries of axis 0 as an array of their own. That axis has a window for each entry.
  RollingJob rows(Index start, Index count) const;
};

/// The order of `rank` axes that starts with `first`, and keeps the others as they are.
core::Dims order_starting_with(const core::Dims& first, int rank);
core::Array permuted(const core::Array& array, const core::Dims& order);

}  // namespace ndw::detail
