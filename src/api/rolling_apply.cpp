// The `apply` of `rolling`: the core lists the cells of windows, a block at a time, for the caller's function.
#include <algorithm>
#include <cmath>

#include "api/operand.hpp"
#include "api/rolling_plan.hpp"
#include "api/window_cells.hpp"
#include "array/copy.hpp"
#include "rolling/fixed/cells.hpp"
#include "rolling/ops/missing.hpp"

namespace ndw::detail {
namespace {

/// A block holds about this many cells, or one window.
constexpr Index kBlockCells = 16384;

/// The order that puts the windowed axes, in the places that they have, into the order in which they were given.
core::Dims order_as_given(const Shape& axes, int rank) {
  core::Dims order;
  auto next = axes.begin();
  for (Index axis = 0; axis < rank; ++axis) order.push(std::ranges::count(axes, axis) > 0 ? *next++ : axis);
  return order;
}

/// Fills the job's float64 `out`. Its windows have their cells in the order of the plan's footprint.
void visit_windows(ApiCall& call, const RollingPlan& plan, const RollingJob& job, const WindowFunction& function) {
  const Index cells = count_cells(call, plan.window);
  const Index total = job.out.size();
  const OwnedArray block(core::DType::kFloat64,
                         core::Dims(1, std::clamp<Index>(kBlockCells / cells, 1, total) * cells));
  const OwnedArray results(core::DType::kFloat64, job.out.shape);
  const std::span flags = plan.footprint ? plan.footprint->elements<uint8_t>() : std::span<uint8_t>();
  for (Index done = 0; done < total;) {
    const Index count = core::list_window_cells(call.context, job.x, job.windows, job.outside, done, block.array());
    call.check_status();
    for (Index i = 0; i < count; ++i) {
      const std::span window = block.elements<double>().subspan(i * cells, cells);
      for (size_t cell = 0; cell < flags.size(); ++cell) {
        if (flags[cell] == 0) window[cell] = core::kNaN;
      }
      const Index values = std::ranges::count_if(window, [](double cell) { return !std::isnan(cell); });
      results.elements<double>()[done++] = values < plan.min_periods ? core::kNaN : function(window);
    }
  }
  core::copy(call.context, results.array(), job.out);
}

}  // namespace

void reduce(const RollingPlan& plan, const WindowFunction& function, const ResultOptions& options, const Output& out) {
  ApiCall call("rolling.apply");
  if (!function) call.fail("the function is empty");
  const core::Statistic statistic = plan.statistic_for(call, options, out.type);
  const core::Outside outside = plan.outside_as(call, out.type);
  const Operand result(plan.result_in(call, out));
  core::Array to = result.array();
  to.overflow = read_overflow(call, options.overflow);
  if (to.size() == 0) return;

  // The results are kept apart until the last, so that a function that throws leaves `out` as it was.
  const OwnedArray results(core::DType::kFloat64, to.shape);
  const Operand x(plan.x);
  RollingJob job{x.array(), plan.placed, outside, {}, results.array()};
  std::optional<OwnedArray> with_nan;
  if (plan.missing) {
    job.x = with_nan.emplace(core::DType::kFloat64, job.x.shape).array();
    core::copy_marking_missing(call.context, x.array(), plan.missing, job.x);
    call.check_status();
  }
  const auto visit = [&](const RollingJob& part) { visit_windows(call, plan, part, function); };
  if (plan.grouping) {
    const Grouping& grouping = *plan.grouping;
    in_group_order(call, grouping, plan.window.axes[0], job,
                   [&](const RollingJob& sorted) { for_each_group(grouping, sorted, visit); });
  } else {
    visit(job.permuted(order_as_given(plan.window.axes, job.x.rank())));
  }
  core::copy_results(call.context, results.array(), to, statistic.empty);
  call.check_status();
}

}  // namespace ndw::detail
