#include "support/statistics.hpp"

#include <cfloat>
#include <cmath>

namespace ndwindow::test {
namespace {

bool are_equal(const std::vector<double>& values) {
  return std::count(values.begin(), values.end(), values[0]) == std::ssize(values);
}

Estimate exact_integer(Reducer reducer, const std::vector<WindowCell>& cells) {
  std::optional<Whole> result;
  for (const WindowCell& cell : cells) {
    if (std::isnan(real(cell.value))) continue;
    const Whole value = whole(cell.value);
    if (!result || reducer == Reducer::kLast) {
      result = value;
    } else if (reducer == Reducer::kSum) {
      *result += value;
    } else if (reducer != Reducer::kFirst) {
      result = reducer == Reducer::kMin ? std::min(*result, value) : std::max(*result, value);
    }
  }
  return {.exact = result};
}

/// Divides the finite values by a power of two that brings the largest near 1, and gives its exponent.
int normalise(std::vector<double>& values) {
  double largest = 0;
  for (const double value : values) largest = std::isinf(value) ? largest : std::max(largest, std::abs(value));
  const int exponent = largest == 0 ? 0 : std::ilogb(largest);
  for (double& value : values) value = std::scalbn(value, -exponent);
  return exponent;
}

/// The estimate times 2^exponent. Any result is allowed where it is in doubt whether that overflows.
Estimate rescaled(Estimate estimate, int exponent) {
  const double value = std::scalbn(estimate.value, exponent);
  if (std::isfinite(std::scalbn(std::abs(estimate.value) + estimate.tolerance, exponent))) {
    return {value, std::scalbn(estimate.tolerance, exponent) + (estimate.tolerance > 0 ? DBL_TRUE_MIN : 0)};
  }
  const bool surely_overflows = std::scalbn(std::abs(estimate.value) - estimate.tolerance, exponent) == kInfinity;
  return {value, surely_overflows || std::isnan(value) ? 0 : kInfinity};
}

/// The distances to the mean, found through those to the first value so that the data's offset costs no digits.
std::vector<double> deviations(std::vector<double> values) {
  const double first = values[0];
  Sum distances;
  for (double& value : values) distances.add(value -= first);
  for (double& value : values) value -= distances.value() / static_cast<double>(values.size());
  return values;
}

double sum_of_products(const std::vector<double>& a, const std::vector<double>& b, int power_of_b = 1) {
  Sum sum;
  for (size_t i = 0; i < a.size(); ++i) sum.add(a[i] * std::pow(b[i], power_of_b));
  return sum.value();
}

/// Variance, standard deviation, covariance and correlation. For the first two, y is x.
Estimate second_moment(const Statistic& statistic, std::vector<double> x, std::vector<double> y, DType result) {
  const int exponent = normalise(x) + normalise(y);
  x = deviations(x);
  y = deviations(y);
  const double spread = std::sqrt(sum_of_products(x, x) * sum_of_products(y, y));
  const double products = sum_of_products(x, y);
  const double bound = scaled_bound(result == DType::kFloat32 ? 1e-5 : 1e-9, std::ssize(x));
  const double divisor = static_cast<double>(x.size()) - statistic.ddof;
  if (statistic.reducer == Reducer::kCorr) return spread > 0 ? Estimate{products / spread, bound} : Estimate{kNaN};
  if (divisor <= 0 || !std::isfinite(spread)) return {kNaN};
  if (statistic.reducer != Reducer::kStd) return rescaled({products / divisor, bound * spread / divisor}, exponent);
  return rescaled({std::sqrt(products / divisor), bound * std::sqrt(products / divisor)}, exponent / 2);
}

Estimate slope(std::vector<double> x, std::vector<double> y, DType result) {
  const int exponent = normalise(x) - normalise(y);
  x = deviations(x);
  y = deviations(y);
  const double squares = sum_of_products(y, y);
  const double spread_ratio = std::sqrt(sum_of_products(x, x) / squares);
  if (!std::isfinite(spread_ratio) || !std::isfinite(squares)) return {kNaN};
  const double bound = scaled_bound(result == DType::kFloat32 ? 1e-5 : 1e-9, std::ssize(x));
  return rescaled({sum_of_products(x, y) / squares, bound * spread_ratio}, exponent);
}

Estimate mean_by(std::vector<double> values, std::vector<double> weights, DType result) {
  const auto is_finite = [](double value) { return std::isfinite(value); };
  if (!std::ranges::all_of(weights, is_finite)) return {kNaN};
  const bool has_infinity = !std::ranges::all_of(values, is_finite);
  const int exponent = normalise(values);
  const std::vector<double> given = weights;
  normalise(weights);
  Sum products;
  Sum total;
  Sum given_total;
  double sizes = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    products.add(values[i] * (std::isinf(values[i]) ? given[i] : weights[i]));
    total.add(weights[i]);
    given_total.add(given[i]);
    // A product may underflow beside the largest value and weight.
    sizes += std::abs(values[i] * weights[i]) + 1e-200;
  }
  const Estimate divisor = total.total(DType::kFloat64);
  if (const Estimate sum = given_total.total(DType::kFloat64); sum.value == 0 && sum.tolerance == 0) return {kNaN};
  // Weights of both signs may or may not cancel, and beside an infinity a tiny one may count as 0.
  const bool has_tiny_weight =
      std::ranges::any_of(given, [](double weight) { return weight != 0 && std::abs(weight) < 1e-30; });
  if (std::abs(divisor.value) <= 2 * divisor.tolerance || (has_infinity && has_tiny_weight)) return {0, kInfinity};
  const double mean = products.value() / divisor.value;
  if (!std::isfinite(mean)) return {mean};
  const double bound = scaled_bound(result == DType::kFloat32 ? 1e-6 : 1e-12, std::ssize(values));
  return rescaled({mean, (bound * sizes + 2 * std::abs(mean) * divisor.tolerance) / std::abs(divisor.value)}, exponent);
}

Estimate shape(Reducer reducer, std::vector<double> values, DType result) {
  const auto n = static_cast<double>(values.size());
  if (n < (reducer == Reducer::kSkew ? 3 : 4) || are_equal(values)) return {kNaN};
  normalise(values);
  values = deviations(values);
  const auto moment = [&](int power) { return sum_of_products(values, values, power - 1) / n; };
  const double wanted = reducer == Reducer::kSkew
                            ? std::sqrt(n * (n - 1)) / (n - 2) * moment(3) / std::pow(moment(2), 1.5)
                            : (n - 1) / ((n - 2) * (n - 3)) * ((n + 1) * (moment(4) / (moment(2) * moment(2)) - 3) + 6);
  if (std::isnan(wanted)) return {kNaN};
  return {wanted, scaled_bound(result == DType::kFloat32 ? 1e-5 : 1e-8, std::ssize(values)) * (1 + std::abs(wanted))};
}

/// Sum, mean, rms, dot and weighted mean.
Estimate summed(Reducer reducer, std::vector<double> values, const std::vector<double>& weights, DType result) {
  if (reducer == Reducer::kMean && are_equal(values)) return {values[0]};
  const auto is_huge = [](double value) { return std::isfinite(value) && std::abs(value) > 1e290; };
  const bool scales = reducer == Reducer::kRms || std::any_of(values.begin(), values.end(), is_huge);
  const int exponent = scales ? normalise(values) : 0;
  Sum sum;
  Sum total;
  for (size_t i = 0; i < values.size(); ++i) {
    sum.add(values[i] * (reducer == Reducer::kRms ? values[i] : weights[i]));
    total.add(weights[i]);
  }
  if (reducer == Reducer::kSum || reducer == Reducer::kDot)
    return rescaled(scales ? sum.mean(1, result) : sum.total(result), exponent);
  const Estimate divisor = total.total(DType::kFloat64);
  if (divisor.value == 0) return {kNaN};
  Estimate mean = sum.mean(divisor.value, result);
  if (reducer == Reducer::kRms)
    mean = {std::sqrt(mean.value), mean.tolerance == 0 || mean.value == 0 ? 0 : mean.tolerance / std::sqrt(mean.value)};
  mean.tolerance = std::abs(mean.tolerance);
  if (std::isfinite(mean.value)) mean.tolerance += std::abs(mean.value * divisor.tolerance / divisor.value);
  return rescaled(mean, exponent);
}

Estimate rank(const Statistic& statistic, const std::vector<double>& values, double last) {
  if (std::isnan(last)) return {kNaN};
  const auto below =
      static_cast<double>(std::count_if(values.begin(), values.end(), [=](double value) { return value < last; }));
  const auto equal = static_cast<double>(std::count(values.begin(), values.end(), last));
  const double place = below + (statistic.ties == Ties::kMin   ? 1
                                : statistic.ties == Ties::kMax ? equal
                                                               : (equal + 1) / 2);
  return statistic.pct ? Estimate{place / static_cast<double>(values.size()), DBL_EPSILON} : Estimate{place};
}

template <class T>
T mode(std::vector<T> values) {
  std::sort(values.begin(), values.end());
  T best = values[0];
  std::ptrdiff_t most = 0;
  for (auto run = values.begin(); run != values.end();) {
    const auto end = std::upper_bound(run, values.end(), *run);
    if (end - run > most) best = *run;
    most = std::max(most, end - run);
    run = end;
  }
  return best;
}

Estimate quantile(const Statistic& statistic, std::vector<double>& values, DType result) {
  const double place = statistic.q * static_cast<double>(values.size() - 1);
  const auto ranked = [&](double rank) {
    double* nth = values.data() + static_cast<Index>(rank);
    std::nth_element(values.data(), nth, values.data() + values.size());
    return *nth;
  };
  const double low = ranked(std::floor(place));
  const double high = ranked(std::ceil(place));
  double fraction = place - std::floor(place);
  switch (statistic.interpolation) {
    case Interpolation::kLower: return {low};
    case Interpolation::kHigher: return {high};
    case Interpolation::kNearest: return {real(element(DType::kInt64, place)) > place ? high : low};
    case Interpolation::kMidpoint: fraction = 0.5; break;
    case Interpolation::kLinear: break;
  }
  if (low == high) return {low};
  if (std::isinf(low) || std::isinf(high)) return {low + high};
  const double bound = result == DType::kFloat32 ? 2 * FLT_EPSILON : 4 * DBL_EPSILON;
  return {low * (1 - fraction) + high * fraction, bound * std::max(std::abs(low), std::abs(high)) + DBL_MIN};
}

Estimate mad(std::vector<double> values, DType result) {
  const Estimate median = quantile({}, values, DType::kFloat64);
  if (median.is_nan()) return {kNaN};
  // Halves keep the distances finite.
  for (double& value : values) value = value == median.value ? 0 : std::abs(value / 2 - median.value / 2);
  Estimate halved = quantile({}, values, result);
  halved.tolerance += std::isfinite(halved.value) ? median.tolerance + DBL_EPSILON * halved.value + DBL_MIN : 0;
  return rescaled(halved, 1);
}

}  // namespace

Estimate estimate_statistic(const Statistic& statistic, const std::vector<WindowCell>& cells, DType input,
                            DType result) {
  const Reducer reducer = statistic.reducer;
  const bool seeks_least = reducer == Reducer::kMin || reducer == Reducer::kArgMin;
  const bool is_exact = is_integer(input) && is_integer(result);
  std::vector<double> values;
  std::vector<double> others;
  std::vector<double> weights;
  std::vector<Whole> wholes;
  double extreme = 0;
  Index position = 0;
  for (const WindowCell& cell : cells) {
    const double value = real(cell.value);
    if (std::isnan(value) || std::isnan(cell.other)) continue;
    if (values.empty() || (seeks_least ? value < extreme : value > extreme)) {
      extreme = value;
      position = cell.position;
    }
    values.push_back(value);
    others.push_back(cell.other);
    weights.push_back(cell.weight);
    if (is_exact && reducer == Reducer::kMode) wholes.push_back(whole(cell.value));
  }
  if (reducer != Reducer::kCount && std::ssize(values) < statistic.min_periods) return {kNaN};
  switch (reducer) {
    case Reducer::kCount: return {static_cast<double>(values.size())};
    case Reducer::kSum: return is_exact ? exact_integer(reducer, cells) : summed(reducer, values, weights, result);
    case Reducer::kMean:
    case Reducer::kRms:
    case Reducer::kDot:
    case Reducer::kWeightedMean: return summed(reducer, values, weights, result);
    case Reducer::kVar:
    case Reducer::kStd: return second_moment(statistic, values, values, result);
    case Reducer::kCov:
    case Reducer::kCorr: return second_moment(statistic, values, others, result);
    case Reducer::kSlope: return slope(values, others, result);
    case Reducer::kMeanBy: return mean_by(values, others, result);
    case Reducer::kSkew:
    case Reducer::kKurt: return shape(reducer, values, result);
    case Reducer::kMin:
    case Reducer::kMax: return is_exact ? exact_integer(reducer, cells) : Estimate{extreme};
    case Reducer::kFirst: return is_exact ? exact_integer(reducer, cells) : Estimate{values.front()};
    case Reducer::kLast: return is_exact ? exact_integer(reducer, cells) : Estimate{values.back()};
    case Reducer::kArgMin:
    case Reducer::kArgMax: return {static_cast<double>(position)};
    case Reducer::kQuantile: return quantile(statistic, values, result);
    case Reducer::kRank:
      return rank(statistic, values, real(cells[cells.size() - 1 - statistic.cells_after_ranked].value));
    case Reducer::kMad: return mad(values, result);
    case Reducer::kMode: return is_exact ? Estimate{.exact = mode(wholes)} : Estimate{mode(values)};
  }
  std::abort();
}

Reducer plain_reducer(Trial& trial) {
  const auto is_plain = [](const ReducerTraits& row) { return row.inputs == 1 && row.family != Family::kWeighted; };
  return trial.row_of(kReducerTraits, is_plain).reducer;
}

Reducer paired_reducer(Trial& trial) {
  return trial.row_of(kReducerTraits, [](const ReducerTraits& row) { return row.inputs == 2; }).reducer;
}

Statistic choose_statistic(Trial& trial, Reducer reducer, Index cells) {
  Statistic statistic{.reducer = reducer, .min_periods = trial.one_in(2) ? trial.skewed(1, cells) : cells};
  trial.note(traits_of(reducer).name, "min_periods", statistic.min_periods);
  if (reducer == Reducer::kVar || reducer == Reducer::kStd || reducer == Reducer::kCov) {
    statistic.ddof = trial.pick({1.0, 1.0, 0.0, 0.5, 3.0});
    trial.note("ddof", statistic.ddof);
  }
  if (reducer == Reducer::kQuantile && trial.one_in(2)) {
    statistic.q = trial.one_in(2) ? trial.fraction() : trial.pick({0.0, 0.25, 0.5, 0.9, 1.0});
    statistic.interpolation = trial.up_to(Interpolation::kNearest);
    trial.note("q", statistic.q, "interpolation", statistic.interpolation);
  }
  if (reducer == Reducer::kRank) {
    statistic.ties = trial.pick({Ties::kAverage, Ties::kMin, Ties::kMax});
    statistic.pct = trial.one_in(3);
    trial.note("ties", statistic.ties, "pct", statistic.pct);
  }
  if (statistic.is_position() && trial.one_in(4)) {
    statistic.first_position = trial.skewed(0, kMaxIndex / 2);
    trial.note("first_position", statistic.first_position);
  }
  return statistic;
}

}  // namespace ndwindow::test
