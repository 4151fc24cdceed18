// The reducers of `rolling` that the core computes: their arguments, checked and in the core's terms.
#include <cmath>

#include "api/operand.hpp"
#include "api/rolling_pivots.hpp"
#include "api/rolling_plan.hpp"
#include "api/window_cells.hpp"

namespace ndw::detail {
namespace {

core::Reducer read_reducer(Reducer reducer) {
  switch (reducer) {
    case Reducer::kCount: return core::Reducer::kCount;
    case Reducer::kSum: return core::Reducer::kSum;
    case Reducer::kMean: return core::Reducer::kMean;
    case Reducer::kWeightedMean: return core::Reducer::kWeightedMean;
    case Reducer::kDot: return core::Reducer::kDot;
    case Reducer::kRms: return core::Reducer::kRms;
    case Reducer::kMin: return core::Reducer::kMin;
    case Reducer::kMax: return core::Reducer::kMax;
    case Reducer::kArgMin: return core::Reducer::kArgMin;
    case Reducer::kArgMax: return core::Reducer::kArgMax;
    case Reducer::kFirst: return core::Reducer::kFirst;
    case Reducer::kLast: return core::Reducer::kLast;
    case Reducer::kVar: return core::Reducer::kVar;
    case Reducer::kStd: return core::Reducer::kStd;
    case Reducer::kSkew: return core::Reducer::kSkew;
    case Reducer::kKurt: return core::Reducer::kKurt;
    case Reducer::kCov: return core::Reducer::kCov;
    case Reducer::kCorr: return core::Reducer::kCorr;
    case Reducer::kMedian:
    case Reducer::kQuantile: return core::Reducer::kQuantile;
    case Reducer::kRank: return core::Reducer::kRank;
    case Reducer::kMad: return core::Reducer::kMad;
    case Reducer::kMode: return core::Reducer::kMode;
    case Reducer::kMeanBy: return core::Reducer::kMeanBy;
    case Reducer::kSlope: return core::Reducer::kSlope;
  }
  ApiCall("rolling").unknown_enumerator("the reducer", reducer);
}

/// The method of Rolling that asks for this reducer.
std::string method_name(Reducer reducer) {
  if (reducer == Reducer::kMedian) return "median";
  if (reducer == Reducer::kMeanBy) return "mean_by";
  return core::traits_of(read_reducer(reducer == Reducer::kWeightedMean ? Reducer::kMean : reducer)).name;
}

core::Interpolation read_method(const ApiCall& call, QuantileMethod method) {
  switch (method) {
    case QuantileMethod::kLinear: return core::Interpolation::kLinear;
    case QuantileMethod::kLower: return core::Interpolation::kLower;
    case QuantileMethod::kHigher: return core::Interpolation::kHigher;
    case QuantileMethod::kMidpoint: return core::Interpolation::kMidpoint;
    case QuantileMethod::kNearest: return core::Interpolation::kNearest;
  }
  call.unknown_enumerator("method", method);
}

core::Ties read_ties(const ApiCall& call, Ties ties) {
  switch (ties) {
    case Ties::kAverage: return core::Ties::kAverage;
    case Ties::kMin: return core::Ties::kMin;
    case Ties::kMax: return core::Ties::kMax;
  }
  call.unknown_enumerator("ties", ties);
}

/// Adds the reducer, and all its arguments but the arrays, to `statistic`.
void read_reduction(const ApiCall& call, const Reduction& reduction, core::Statistic& statistic) {
  if (std::isnan(reduction.q) || reduction.q < 0 || reduction.q > 1) {
    call.wrong_value("q", "a number from 0 to 1", reduction.q);
  }
  statistic.reducer = read_reducer(reduction.reducer);
  statistic.ddof = static_cast<double>(call.integer("ddof", reduction.ddof, 0));
  statistic.q = reduction.q;
  statistic.interpolation = read_method(call, reduction.method);
  statistic.ties = read_ties(call, reduction.rank.ties);
  statistic.pct = reduction.rank.pct;
}

void check_windows_suit(const ApiCall& call, const RollingPlan& plan, const core::ReducerTraits& traits) {
  if (traits.needs_one_axis) plan.check_one_axis(call, "it");
  if (plan.footprint && !traits.takes_footprint) call.fail("it takes no footprint");
  if (traits.gives == core::Gives::kPosition && plan.grouping && !plan.outside.has(core::Boundary::kMissing)) {
    call.fail("with groups a position in the padding names no row, so boundary and fill cannot be given");
  }
}

/// The parameter that holds the reducer's second input.
std::string name_of_y(Reducer reducer) {
  if (reducer == Reducer::kMeanBy) return "by";
  return reducer == Reducer::kSlope ? "against" : "y";
}

/// y in the shape of x. One series along the one windowed axis is repeated over the others.
Layout read_y(const ApiCall& call, const RollingPlan& plan, const std::string& name, Layout y) {
  const Shape& shape = plan.x.shape;
  if (y.shape == shape) return y;
  const Index axis = plan.window.axes[0];
  const bool takes_series = plan.window.axes.size() == 1 && shape.size() > 1;
  if (!takes_series || y.shape != Shape{shape[axis]}) {
    call.fail(name + " must have the shape of x, " + describe(shape) +
              (takes_series ? ", or be one series of " + describe(shape[axis]) : "") + ", got " + describe(y.shape));
  }
  const Index stride = y.strides[0];
  y.shape = shape;
  y.strides.assign(shape.size(), 0);
  y.strides[axis] = stride;
  return y;
}

}  // namespace

void reduce(const RollingPlan& plan, const Reduction& reduction, const ResultOptions& options, const Output& out) {
  ApiCall call("rolling." + method_name(reduction.reducer));
  core::Statistic statistic = plan.statistic_for(call, options, out.type);
  read_reduction(call, reduction, statistic);
  const core::ReducerTraits& traits = core::traits_of(statistic.reducer);
  check_windows_suit(call, plan, traits);
  // The fill must fit the result only if that is in the unit of the data.
  const core::Outside outside = plan.outside_as(call, traits.gives == core::Gives::kValue ? out.type : kTypeOf<double>);
  std::optional<OwnedArray> weights;
  if (reduction.weights) {
    const OwnedArray& flat = weights.emplace(read_weights(call, *reduction.weights, plan.window));
    statistic.weights = over_all_axes(flat.array(), plan.window, plan.placed.size());
  }
  std::optional<Operand> y;
  const std::string y_name = name_of_y(reduction.reducer);
  if (reduction.y) statistic.other = y.emplace(read_y(call, plan, y_name, reduction.y->layout)).array();
  const Layout result = plan.result_in(call, out);
  if (reduction.y) check_apart(call, result, y_name, reduction.y->layout);

  const Operand x(plan.x);
  const Operand to(result);
  RollingJob job{x.array(), plan.placed, outside, statistic, to.array()};
  job.out.overflow = read_overflow(call, options.overflow);
  if (job.out.size() == 0) return;
  if (!plan.grouping) return roll(call, job);
  const Grouping& grouping = *plan.grouping;
  in_group_order(call, grouping, plan.window.axes[0], job,
                 [&](const RollingJob& sorted) { roll_groups(call, grouping, sorted); });
  call.check_status();
}

}  // namespace ndw::detail
