// Expanding and exponential windows.
#include <cfloat>
#include <cmath>

#include "rolling/prefix/ewm.hpp"
#include "rolling/prefix/expanding.hpp"
#include "support/property.hpp"
#include "support/statistics.hpp"

namespace ndwindow::test {
namespace {

/// Adjacent groups of rows, some of them empty; or no groups.
struct Groups {
  std::vector<Index> offsets{0};
  std::optional<Array> list;

  Groups(Trial& trial, Index rows) {
    const bool is_given = trial.one_in(2);
    const Index longest = trial.skewed(1, std::max<Index>(rows, 1));
    Choices choices = trial.fork();
    while (offsets.back() < rows) {
      offsets.push_back(is_given ? std::min(offsets.back() + choices.between(0, longest), rows) : rows);
    }
    if (is_given) list = trial.list("groups", DType::kInt32, offsets);
  }

  Index start_of(Index row) const { return *(std::ranges::upper_bound(offsets, row) - 1); }
};

Dims table_shape(Trial& trial) { return trial.shape(trial.pick({1, 1, 1, 2, 3}), trial.one_in(15) ? 1500 : 120); }

PROPERTY("prefix", 2000, "an expanding window gives every reducer of its group's rows so far") {
  const Dims shape = table_shape(trial);
  const Texture wildest = trial.one_in(3) ? Texture::kBits : Texture::kSpikes;
  const TestArray& x = trial.input("x", real_dtype(trial), shape, wildest);
  const Groups groups(trial, shape[0]);
  const ReducerTraits& traits = trial.row_of(kReducerTraits, [](const ReducerTraits& row) {
    return row.family == Family::kMergeable || row.reducer == Reducer::kQuantile || row.reducer == Reducer::kRank;
  });
  Statistic statistic = choose_statistic(trial, traits.reducer, trial.one_in(3) ? std::max<Index>(shape[0], 1) : 1);
  const bool has_y = traits.inputs == 2 && (traits.reducer != Reducer::kSlope || trial.one_in(2));
  const TestArray* y = has_y ? &trial.input("y", real_dtype(trial), shape, wildest) : nullptr;
  if (y != nullptr) statistic.other = *y;
  const TestArray& out = trial.output("out", result_dtype(trial, x.dtype), shape);
  statistic.empty = choose_empty(trial, out.dtype);
  const Outcome outcome = trial.attempt([&](Context& context) { expanding(context, x, groups.list, statistic, out); });

  const Index columns = x.row(0).size();
  const auto estimate = [&](Index position) {
    std::vector<WindowCell> cells;
    for (Index row = groups.start_of(position / columns); row <= position / columns; ++row) {
      const Index at = row * columns + position % columns;
      cells.push_back({x.at(at), statistic.first_position + row});
      cells.back().other = y != nullptr ? real(y->at(at)) : static_cast<double>(row);
    }
    return estimate_statistic(statistic, cells, x.dtype, out.dtype);
  };
  expect_results(outcome, out, statistic.empty, estimate, 1 + out.size() * shape[0] / 20000);
}

/// Its range holds the square of any float64.
using Long = long double;

struct WeightedPair {
  Long weight, x, y;
};

/// The statistic by its definition, from at least one pair.
Estimate estimate_weighted(Reducer reducer, const std::vector<WeightedPair>& pairs) {
  // Distances are taken from the newest pair, so that equal values have none.
  const WeightedPair pivot = pairs.back();
  Long total = 0, cross_weights = 0, x_shift = 0, y_shift = 0, x_largest = 0, y_largest = 0, infinities = 0;
  for (const auto& [weight, x, y] : pairs) {
    cross_weights += 2 * total * weight;
    total += weight;
    x_shift += weight * (x - pivot.x);
    y_shift += weight * (y - pivot.y);
    x_largest = std::max(x_largest, std::abs(x));
    y_largest = std::max(y_largest, std::abs(y));
    if (std::isinf(x)) infinities += x;
  }
  const auto within = [](Long value, Long tolerance) {
    return Estimate{static_cast<double>(value),
                    static_cast<double>(std::min<Long>(tolerance + 64 * DBL_TRUE_MIN, DBL_MAX))};
  };
  if (reducer == Reducer::kMean) {
    return infinities != 0 ? within(infinities, 0) : within(pivot.x + x_shift / total, 1e-12L * x_largest);
  }
  Long xx = 0, yy = 0, xy = 0;
  for (const auto& [weight, x, y] : pairs) {
    const Long share = weight * total / cross_weights;
    const Long dx = x - pivot.x - x_shift / total;
    const Long dy = y - pivot.y - y_shift / total;
    xx += share * dx * dx;
    yy += share * dy * dy;
    xy += share * dx * dy;
  }
  if (std::isnan(xx + yy)) return {};
  const Long both = std::sqrt(xx) * std::sqrt(yy);
  if (reducer == Reducer::kStd) return within(std::sqrt(xx), 1e-9L * std::sqrt(xx));
  if (reducer == Reducer::kCorr) return within(xy / both, 1e-9L);
  return within(xy, 1e-9L * both);
}

PROPERTY("prefix", 1500, "ewm gives the weighted statistic of its group's rows so far, at any magnitude") {
  const Dims shape = table_shape(trial);
  const Texture wildest = trial.one_in(3) ? Texture::kBits : Texture::kSpikes;
  const TestArray& x = trial.input("x", trial.one_in(4) ? real_dtype(trial) : DType::kFloat64, shape, wildest);
  const Groups groups(trial, shape[0]);
  Statistic statistic{
      trial.pick({Reducer::kMean, Reducer::kMean, Reducer::kVar, Reducer::kStd, Reducer::kCov, Reducer::kCorr})};
  statistic.min_periods = trial.pick({1, 1, 2, 9});
  const bool is_paired = traits_of(statistic.reducer).inputs == 2;
  const TestArray& y = is_paired ? trial.input("y", real_dtype(trial), shape, wildest) : x;
  if (is_paired) statistic.other = y;
  Decay decay{trial.pick({0.25, 0.3, 0.1, 0.01, 1e-9, 1.0}), trial.pick({0.0, 0.0, 1.0, 5.0})};
  if (decay.alpha == 1) decay.seed_count = std::min(decay.seed_count, 1.0);
  trial.note(traits_of(statistic.reducer).name, "alpha", decay.alpha, "seed", decay.seed_count, "fewest",
             statistic.min_periods);

  const bool is_timed = decay.seed_count <= 1 && trial.one_in(3);
  const double half_life = trial.pick({4.0, 30.0, 1e7});
  std::vector<Index> ticks(shape[0]);
  if (is_timed) {
    Choices choices = trial.fork();
    for (Index row = 1; row < shape[0]; ++row) {
      ticks[row] = groups.start_of(row) == row ? 0 : ticks[row - 1] + choices.between(0, 3);
    }
    const TestArray& times = trial.list("times", trial.pick({DType::kInt32, DType::kInt64, DType::kUint64}), ticks);
    const TestArray& aging = trial.output("aging", DType::kFloat64, shape[0]);
    trial.run([&](Context& context) { ewm_aging(context, times, groups.list, half_life, aging); });
    decay.aging = aging;
  }
  const TestArray& out = trial.output("out", DType::kFloat64, shape);
  const Outcome outcome = trial.attempt([&](Context& context) { ewm(context, x, groups.list, decay, statistic, out); });

  const Index columns = x.row(0).size();
  const auto estimate = [&](Index position) {
    std::vector<WeightedPair> pairs;
    const Index last = position / columns;
    for (Index row = groups.start_of(last); row <= last; ++row) {
      const Index at = row * columns + position % columns;
      if (std::isnan(real(x.at(at))) || std::isnan(real(y.at(at)))) continue;
      const Long weight = is_timed ? std::exp2(static_cast<Long>(ticks[row] - ticks[last]) / half_life)
                                   : std::pow(1 - Long{decay.alpha}, last - row);
      pairs.push_back({weight, real(x.at(at)), real(y.at(at))});
    }
    const Index count = std::ssize(pairs);
    const auto seeds = static_cast<Index>(decay.seed_count);
    if (count < std::max(statistic.min_periods, seeds)) return Estimate{};
    for (Index i = count - 1; i > 0 && seeds > 0 && is_timed; --i) pairs[i].weight -= pairs[i - 1].weight;
    // With a seed, a value at the time of the one before has no weight.
    if (is_timed) std::erase_if(pairs, [](const WeightedPair& pair) { return pair.weight == 0; });
    for (Index i = 0; i < count && seeds > 0 && !is_timed; ++i) {
      const Long entering = i < seeds ? 1 / Long{decay.seed_count} : decay.alpha;
      pairs[i].weight = entering * std::pow(1 - Long{decay.alpha}, count - std::max(i + 1, seeds));
    }
    if (decay.alpha == 1 && !is_timed && count > seeds) pairs = {{1, pairs.back().x, pairs.back().y}};
    return estimate_weighted(statistic.reducer, pairs);
  };
  expect_results(outcome, out, std::nullopt, estimate, 1 + out.size() * shape[0] / 20000);
}

PROPERTY("prefix", 100, "ewm_aging names the row of a time that is not finite, or is before the one above it") {
  const Index rows = trial.skewed(2, 1200);
  const Index bad = trial.between(1, rows - 1);
  const DType dtype = trial.pick({DType::kFloat64, DType::kInt64, DType::kUint64});
  TestArray& times = trial.blank("times", dtype, Dims::of({rows}));
  for (Index row = 0; row < rows; ++row) times.set(row, Scalar::of(1 + row / 2));
  times.set(bad, Scalar::of(is_integer(dtype) ? 0 : trial.pick({0.5, kNaN, kInfinity, -kInfinity})));
  const TestArray& aging = trial.output("aging", DType::kFloat64, rows);
  const Outcome outcome = trial.attempt([&](Context& context) { ewm_aging(context, times, std::nullopt, 2, aging); });
  outcome.expect_status(Status::kBadValue);
  expect_equal("the row", outcome.detail, bad);
}

}  // namespace
}  // namespace ndwindow::test
