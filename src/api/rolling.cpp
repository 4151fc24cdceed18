// Rolling statistics.
#include "rolling/fixed/rolling.hpp"

#include <algorithm>
#include <cmath>

#include "api/geometry.hpp"
#include "api/operand.hpp"
#include "rolling/statistic.hpp"

namespace ndw::detail {
namespace {

struct Plan {
  WindowSize window;
  core::PerAxis<core::AxisWindows> placed;
  Index min_periods;
};

void check_one_axis(const Call& call, const std::string& what, const Shape& axes) {
  if (axes.size() > 1) call.fail(what + " needs one windowed axis, got the axes " + describe(axes));
}

Plan plan_rolling(Call& call, const Layout& x, const PerAxis& size, const RollingOptions& options) {
  const WindowSize window = read_size(call, size, options.axis, x.shape.size());
  const WindowOptions geometry{.step = options.step,
                               .dilation = options.dilation,
                               .pad = options.pad.value_or(window.axes.size() == 1 ? Pad::kStart : Pad::kCenter)};
  core::PerAxis<core::AxisWindows> placed = place_all(call, x.shape, window, geometry);
  if (!options.pad && std::ranges::max(options.step.values) > 1) {
    call.fail(
        "with a step above 1, pad must be given: Pad::kNone for pooling, or kStart, kCenter, kEnd, kSame or kCover");
  }
  if (options.lag != 0) {
    check_one_axis(call, "lag", window.axes);
    Index& before = placed[window.axes[0]].before;
    if (options.lag < -core::kMaxIndex || options.lag > core::kMaxIndex - before) {
      call.wrong_value("lag", "small enough to stay within 2^53 - 1 cells", options.lag);
    }
    before += options.lag;
  }
  const Index cells = std::min(core::product(dims_of(window.sizes)), core::kMaxIndex);
  return {window, placed, call.integer("min_periods", options.min_periods.value_or(cells), 1, cells)};
}

/// The core takes a constant NaN as missing.
core::Outside outside_for(const Call& call, const RollingOptions& options, ElementType type) {
  const double fill = options.fill.value_or(options.boundary ? 0 : core::kNaN);
  return read_outside(call, options.boundary.value_or(Boundary::kConstant), fill, type);
}

const core::ReducerTraits& find_reducer(const Call& call, std::string_view name) {
  for (const core::ReducerTraits& traits : core::kReducerTraits) {
    if (traits.name == (name == "median" ? "quantile" : name)) return traits;
  }
  call.fail("the library has no such reducer; it may be older than its header");
}

core::Interpolation read_method(const Call& call, QuantileMethod method) {
  switch (method) {
    case QuantileMethod::kLinear: return core::Interpolation::kLinear;
    case QuantileMethod::kLower: return core::Interpolation::kLower;
    case QuantileMethod::kHigher: return core::Interpolation::kHigher;
    case QuantileMethod::kMidpoint: return core::Interpolation::kMidpoint;
    case QuantileMethod::kNearest: return core::Interpolation::kNearest;
  }
  call.unknown_enumerator("method", method);
}

/// Weights in the window's shape or flat, laid over an array of this rank: other axes get length 1.
Layout weights_over(const Call& call, const Layout& given, const WindowSize& window, size_t rank) {
  const core::Dims sizes = dims_of(window.sizes);
  const bool is_flat = given.shape == Shape{core::product(sizes)};
  if (!is_flat && given.shape != window.sizes) {
    call.fail("weights must have the window's size, " + describe(window.sizes) + ", got shape " +
              describe(given.shape));
  }
  const core::Dims strides = is_flat ? core::dense_strides(sizes, given.strides[0]) : dims_of(given.strides);
  Layout weights = given;
  weights.shape.assign(rank, 1);
  weights.strides.assign(rank, 0);
  for (int k = 0; k < sizes.size(); ++k) {
    weights.shape[window.axes[k]] = sizes[k];
    weights.strides[window.axes[k]] = strides[k];
  }
  return weights;
}

}  // namespace

void check_rolling(const Layout& x, const PerAxis& size, const RollingOptions& options) {
  Call call("rolling");
  plan_rolling(call, x, size, options);
  outside_for(call, options, kTypeOf<double>);
}

void reduce(const Layout& x, const PerAxis& size, const RollingOptions& options, const Reduction& reduction,
            const Output& out) {
  Call call(std::string("rolling.").append(reduction.name));
  const Plan plan = plan_rolling(call, x, size, options);
  const core::ReducerTraits& traits = find_reducer(call, reduction.name);
  if (traits.needs_one_axis) check_one_axis(call, "it", plan.window.axes);
  if (std::isnan(reduction.q) || reduction.q < 0 || reduction.q > 1) {
    call.wrong_value("q", "a number from 0 to 1", reduction.q);
  }
  core::Statistic statistic{.reducer = traits.reducer};
  statistic.min_periods = plan.min_periods;
  statistic.ddof = static_cast<double>(call.integer("ddof", reduction.ddof, 0));
  statistic.q = reduction.q;
  statistic.interpolation = read_method(call, reduction.method);
  statistic.position_axis = static_cast<int>(plan.window.axes[0]);
  std::optional<Operand> weights;
  if (reduction.weights != nullptr) {
    statistic.weights = weights.emplace(weights_over(call, *reduction.weights, plan.window, x.shape.size())).array();
  }
  // The fill must fit the result only if that is in the unit of the data.
  const core::Outside outside =
      outside_for(call, options, traits.gives == core::Gives::kValue ? out.type : kTypeOf<double>);

  Shape shape;
  for (const core::AxisWindows& axis : plan.placed) shape.push_back(axis.count);
  core::rolling(call.context, Operand(x).array(), plan.placed, outside, statistic,
                Operand(allocate(call, out, shape)).array());
  call.check_status();
}

}  // namespace ndw::detail
