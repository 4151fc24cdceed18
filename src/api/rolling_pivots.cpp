#include "api/rolling_pivots.hpp"

#include <algorithm>

#include "rolling/fixed/rolling.hpp"
#include "rolling/grouped/groups.hpp"
#include "rolling/ops/missing.hpp"
#include "rolling/ops/pivots.hpp"
#include "rolling/scan/grid.hpp"
#include "window/box.hpp"

namespace ndw::detail {
namespace {

bool is_wide(const core::Array& input) { return is_integer(input.dtype) && input.width() == sizeof(int64_t); }

bool needs_pivots(ApiCall& call, const RollingJob& job) {
  const auto would_round = [&](const core::Array& input) {
    return is_wide(input) && input.size() > 0 && core::exceeds_float64(call.context, input);
  };
  // A window of one cell compares no two values.
  return core::traits_of(job.statistic.reducer).ignores_offset &&
         std::ranges::any_of(job.windows, [](const core::AxisWindows& axis) { return axis.size > 1; }) &&
         (would_round(job.x) || (job.statistic.other && would_round(*job.statistic.other)));
}

/// The axes on which a result does not simply belong to the cell of the same index. One series spans them.
core::Dims series_axes(const RollingJob& job) {
  core::Dims axes;
  for (int axis = 0; axis < job.x.rank(); ++axis) {
    const core::AxisWindows& along = job.windows[axis];
    if (along.size > 1 || along.step > 1 || along.before != 0 || along.count != job.x.shape[axis]) axes.push(axis);
  }
  return axes;
}

struct Distances {
  OwnedArray values;  ///< float64, with NaN where the input is missing.
  double pivot = 0;   ///< That of the last series; 0 for an input that is not of 64-bit integers.
};

/// A series spans `axes`, and with `group_offsets` the rows of one group.
Distances distances_of(ApiCall& call, const core::Array& input, const core::Statistic& statistic,
                       const core::Dims& axes, const std::optional<core::Array>& group_offsets = std::nullopt) {
  Distances distances{{core::DType::kFloat64, input.shape}};
  if (is_wide(input)) {
    const core::Dims order = order_starting_with(axes, input.rank());
    distances.pivot = core::distances_to_pivots(call.context, permuted(input, order), axes.size(), group_offsets,
                                                statistic.missing, permuted(distances.values.array(), order));
  } else {
    core::copy_marking_missing(call.context, input, statistic.missing, distances.values.array());
  }
  call.check_status();
  return distances;
}

/// A job whose x and y are replaced by float64 arrays that it owns, in which only NaN is missing.
struct ReplacedInputs {
  template <class Replace>
  ReplacedInputs(const RollingJob& original, Replace replace) : job(original), x(replace(original.x)) {
    job.x = x.array();
    if (original.statistic.other) job.statistic.other = y.emplace(replace(*original.statistic.other)).array();
    job.statistic.missing.reset();
  }

  RollingJob job;
  OwnedArray x;
  std::optional<OwnedArray> y;
};

void run_core(ApiCall& call, const RollingJob& job) {
  core::rolling(call.context, job.x, job.windows, job.outside, job.statistic, job.out);
  call.check_status();
}

/// Rolls one series with a fill, as a padded copy of its distances: x and y each need the fill's distance to their own
/// pivot.
void roll_padded(ApiCall& call, const RollingJob& series, const core::Dims& axes) {
  core::Dims origin;
  core::Dims covered;
  for (const core::AxisWindows& along : series.windows) {
    origin.push(-along.before);
    covered.push((along.count - 1) * along.step + along.span());
  }
  ReplacedInputs padded(series, [&](const core::Array& input) {
    const Distances distances = distances_of(call, input, series.statistic, axes);
    const core::Outside outside{series.outside.boundaries,
                                core::Scalar::of(series.outside.fill.get<double>() - distances.pivot)};
    OwnedArray copy(core::DType::kFloat64, covered);
    core::extract(call.context, distances.values.array(), origin, outside, copy.array());
    return copy;
  });
  call.check_status();
  padded.job.statistic.first_position += origin[series.statistic.position_axis];
  for (core::AxisWindows& along : padded.job.windows) along.before = along.after = 0;
  run_core(call, padded.job);
}

void roll_each_series_padded(ApiCall& call, const RollingJob& job, const core::Dims& axes) {
  RollingJob series = job;
  core::Dims columns(job.x.rank(), 1);
  core::Dims sizes;
  for (int axis = 0; axis < job.x.rank(); ++axis) {
    sizes.push(job.windows[axis].size);
    if (std::ranges::count(axes, axis) > 0) continue;
    columns[axis] = job.x.shape[axis];
    series.x.shape[axis] = series.out.shape[axis] = series.windows[axis].count = 1;
  }
  // The core would refuse such a window, but only after its padding had been allocated.
  const Index cells = core::product(sizes);
  if (cells > core::kMaxWindowCells) call.context.fail(core::Status::kWindowTooLarge, cells);
  call.check_status();

  core::Dims column(job.x.rank(), 0);
  do {
    series.x = job.x.box(column, series.x.shape);
    series.out = job.out.box(column, series.out.shape);
    if (job.statistic.other) series.statistic.other = job.statistic.other->box(column, series.x.shape);
    roll_padded(call, series, axes);
  } while (core::advance(column, columns));
}

}  // namespace

void roll(ApiCall& call, const RollingJob& job) {
  if (!needs_pivots(call, job)) return run_core(call, job);
  const core::Dims axes = series_axes(job);
  if (job.outside.has(core::Boundary::kConstant)) return roll_each_series_padded(call, job, axes);
  const ReplacedInputs measured(
      job, [&](const core::Array& input) { return distances_of(call, input, job.statistic, axes).values; });
  run_core(call, measured.job);
}

void roll_groups(ApiCall& call, const Grouping& grouping, const RollingJob& sorted) {
  const core::Array& offsets = grouping.offsets.array();
  const auto run_core_on_groups = [&](const RollingJob& job) {
    core::rolling_groups(call.context, job.x, offsets, std::nullopt, job.windows[0], job.outside, job.statistic,
                         job.out);
    call.check_status();
  };
  if (!needs_pivots(call, sorted)) return run_core_on_groups(sorted);
  if (sorted.outside.has(core::Boundary::kConstant))
    return for_each_group(grouping, sorted, [&](const RollingJob& group) { roll(call, group); });
  const ReplacedInputs measured(sorted, [&](const core::Array& input) {
    return distances_of(call, input, sorted.statistic, core::Dims(1, 0), offsets).values;
  });
  run_core_on_groups(measured.job);
}

}  // namespace ndw::detail
