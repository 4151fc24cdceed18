#include "api/rolling_plan.hpp"

#include <algorithm>
#include <cmath>

#include "api/operand.hpp"
#include "api/scalar.hpp"
#include "api/window_cells.hpp"

namespace ndw::detail {
namespace {

bool is_named(const std::variant<Pad, PadWidths>& pad, Pad name) {
  return std::holds_alternative<Pad>(pad) && std::get<Pad>(pad) == name;
}

Index cells_after_own_row(const std::variant<Pad, PadWidths>& pad, Index size) {
  if (is_named(pad, Pad::kEnd)) return size - 1;
  return is_named(pad, Pad::kCenter) ? size - 1 - size / 2 : 0;
}

void apply_lag(const ApiCall& call, Index lag, RollingPlan& plan) {
  plan.check_one_axis(call, "lag");
  Index& before = plan.placed[plan.window.axes[0]].before;
  if (lag < -core::kMaxIndex || lag > core::kMaxIndex - before) {
    call.wrong_value("lag", "small enough to stay within 2^53 - 1 cells", lag);
  }
  before += lag;
}

/// A fill of NaN is no value to be stored: it makes a constant boundary missing, and the others ignore it.
core::Outside outside_of(const ApiCall& call, const RollingOptions& options, const Shape& axes) {
  const Boundary single = options.boundary.value_or(options.fill ? Boundary::kConstant : Boundary::kMissing);
  core::Boundaries boundaries = read_boundaries(call, single, options.boundaries, axes);
  const double fill = options.fill.value_or(0);
  if (std::isnan(fill)) std::ranges::replace(boundaries, core::Boundary::kConstant, core::Boundary::kMissing);
  return {boundaries, core::Scalar::of(std::isnan(fill) ? 0 : fill)};
}

/// Groups need one window for each row.
void check_groupable(const ApiCall& call, const RollingPlan& plan, const std::variant<Pad, PadWidths>& pad) {
  plan.check_one_axis(call, "groups");
  const Index step = plan.placed[plan.window.axes[0]].step;
  if (step != 1) call.wrong_value("step", "1 with groups", step);
  if (!is_named(pad, Pad::kStart) && !is_named(pad, Pad::kCenter) && !is_named(pad, Pad::kEnd)) {
    call.fail("pad must be Pad::kStart, kCenter or kEnd with groups");
  }
}

}  // namespace

std::shared_ptr<const RollingPlan> plan_rolling(const Layout& x, const PerAxis& size, const RollingOptions& options) {
  ApiCall call("rolling");
  RollingPlan plan{.x = x, .window = read_size(call, size, options.axis, x.shape.size())};
  const auto pad = options.pad.value_or(plan.window.axes.size() == 1 ? Pad::kStart : Pad::kCenter);
  plan.placed = place_all(call, x.shape, plan.window, {.step = options.step, .dilation = options.dilation, .pad = pad});
  if (!options.pad && std::ranges::max(options.step.values) > 1) {
    call.fail(
        "with a step above 1, pad must be given: Pad::kNone for pooling, or kStart, kCenter, kEnd, kSame or kCover");
  }
  if (options.lag != 0) apply_lag(call, options.lag, plan);
  for (const core::AxisWindows& axis : plan.placed) plan.shape.push_back(axis.count);
  plan.cells_after_ranked = cells_after_own_row(pad, plan.window.sizes[0]);

  Index cells = std::min(core::product(dims_of(plan.window.sizes)), core::kMaxIndex);
  if (options.footprint) {
    const OwnedArray& flags = plan.footprint.emplace(read_footprint(call, *options.footprint, plan.window));
    cells = std::ranges::count(flags.elements<uint8_t>(), 1);
  }
  plan.min_periods = call.integer("min_periods", options.min_periods.value_or(cells), 1, cells);
  plan.outside = outside_of(call, options, plan.window.axes);
  if (options.missing) plan.missing = scalar_of(*options.missing);
  if (options.groups) {
    check_groupable(call, plan, pad);
    plan.grouping = read_groups(call, options.groups->layout, x.shape[plan.window.axes[0]]);
  }
  return std::make_shared<const RollingPlan>(std::move(plan));
}

const Shape& result_shape(const RollingPlan& plan) { return plan.shape; }

void RollingPlan::check_one_axis(const ApiCall& call, const std::string& what) const {
  if (window.axes.size() > 1) call.fail(what + " needs one windowed axis, got the axes " + describe(window.axes));
}

core::Outside RollingPlan::outside_as(const ApiCall& call, ElementType type) const {
  return {outside.boundaries, fitting_scalar(call, "fill", outside.fill.get<double>(), type)};
}

core::Statistic RollingPlan::statistic_for(const ApiCall& call, const ResultOptions& options, ElementType type) const {
  core::Statistic statistic{.min_periods = min_periods,
                            .position_axis = static_cast<int>(window.axes[0]),
                            .missing = missing,
                            .cells_after_ranked = cells_after_ranked};
  if (footprint) statistic.footprint = over_all_axes(footprint->array(), window, placed.size());
  if (options.empty) statistic.empty = fitting_scalar(call, "empty", *options.empty, type);
  return statistic;
}

Layout RollingPlan::result_in(const ApiCall& call, const Output& out) const {
  Layout result = allocate(call, out, shape);
  check_apart(call, result, "x", x);
  return result;
}

void check_apart(const ApiCall& call, const Layout& result, const std::string& name, const Layout& input) {
  if (may_overlap(result, input)) call.fail("out overlaps " + name + ", which is still read while out is written");
}

}  // namespace ndw::detail
