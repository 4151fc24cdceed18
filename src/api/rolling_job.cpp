#include "api/rolling_job.hpp"

#include <algorithm>

namespace ndw::detail {

RollingJob RollingJob::permuted(const core::Dims& order) const {
  RollingJob job{detail::permuted(x, order), {}, outside, statistic, detail::permuted(out, order)};
  job.outside.boundaries = {};
  for (int axis = 0; axis < order.size(); ++axis) {
    job.windows.push(windows[order[axis]]);
    job.outside.boundaries.push(outside.on(static_cast<int>(order[axis])));
    if (order[axis] == statistic.position_axis) job.statistic.position_axis = axis;
  }
  for (auto* array : {&job.statistic.other, &job.statistic.weights, &job.statistic.footprint}) {
    if (*array) *array = detail::permuted(**array, order);
  }
  return job;
}

RollingJob RollingJob::rows(Index start, Index count) const {
  RollingJob job{x.rows(start, count), windows, outside, statistic, out.rows(start, count)};
  job.windows[0].count = count;
  job.statistic.first_position += start;
  if (statistic.other) job.statistic.other = statistic.other->rows(start, count);
  return job;
}

core::Dims order_starting_with(const core::Dims& first, int rank) {
  core::Dims order = first;
  for (Index axis = 0; axis < rank; ++axis) {
    if (std::ranges::count(first, axis) == 0) order.push(axis);
  }
  return order;
}

core::Array permuted(const core::Array& array, const core::Dims& order) {
  core::Array result = array;
  for (int axis = 0; axis < order.size(); ++axis) {
    result.shape[axis] = array.shape[order[axis]];
    result.strides[axis] = array.strides[order[axis]];
  }
  return result;
}

}  // namespace ndw::detail
