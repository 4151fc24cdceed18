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
    if (!result) {
      result = value;
    } else if (reducer == Reducer::kSum) {
      *result += value;
    } else {
      result = reducer == Reducer::kMin ? std::min(*result, value) : std::max(*result, value);
    }
  }
  return {.exact = result};
}

/// Two passes, over the distances from the first value so that the data's offset costs no digits.
Estimate variance(const Statistic& statistic, const std::vector<double>& values, DType result) {
  const auto count = static_cast<double>(values.size());
  if (count <= statistic.ddof) return {kNaN};
  Sum distances;
  double farthest = 0;
  for (const double value : values) {
    if (std::isinf(value)) return {kNaN};
    distances.add(value - values[0]);
    farthest = std::max(farthest, std::abs(value - values[0]));
  }
  if (farthest == 0) return {0};
  if (farthest * count > 1e153) return {0, kInfinity};
  const double mean = distances.value() / count;
  Sum squares;
  for (const double value : values) squares.add((value - values[0] - mean) * (value - values[0] - mean));
  const double wanted = squares.value() / (count - statistic.ddof);
  const double bound = scaled_bound(result == DType::kFloat32 ? 1e-5 : 1e-9, std::ssize(values));
  if (statistic.reducer == Reducer::kVar) return {wanted, bound * wanted + DBL_MIN};
  return {std::sqrt(wanted), bound * std::sqrt(wanted) + std::sqrt(DBL_MIN)};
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

}  // namespace

Estimate estimate_statistic(const Statistic& statistic, const std::vector<WindowCell>& cells, DType input,
                            DType result) {
  const Reducer reducer = statistic.reducer;
  const bool seeks_least = reducer == Reducer::kMin || reducer == Reducer::kArgMin;
  std::vector<double> values;
  values.reserve(cells.size());
  Sum sum;
  double extreme = 0;
  Index position = 0;
  for (const WindowCell& cell : cells) {
    const double value = real(cell.value);
    if (std::isnan(value)) continue;
    if (values.empty() || (seeks_least ? value < extreme : value > extreme)) {
      extreme = value;
      position = cell.position;
    }
    values.push_back(value);
    sum.add(cell.weight * value);
  }
  const auto count = static_cast<double>(values.size());
  if (reducer == Reducer::kCount) return {count};
  if (std::ssize(values) < statistic.min_periods) return {kNaN};
  if (is_integer(input) && is_integer(result) && (reducer == Reducer::kSum || statistic.is_extreme())) {
    return exact_integer(reducer, cells);
  }
  switch (reducer) {
    case Reducer::kMean: return are_equal(values) ? Estimate{values[0]} : sum.mean(count, result);
    case Reducer::kVar:
    case Reducer::kStd: return variance(statistic, values, result);
    case Reducer::kMin:
    case Reducer::kMax: return {extreme};
    case Reducer::kArgMin:
    case Reducer::kArgMax: return {static_cast<double>(position)};
    case Reducer::kQuantile: return quantile(statistic, values, result);
    default: return sum.total(result);
  }
}

Statistic choose_statistic(Trial& trial, Reducer reducer, Index cells) {
  Statistic statistic{.reducer = reducer, .min_periods = trial.one_in(2) ? trial.skewed(1, cells) : cells};
  static constexpr const char* kNames[] = {"count", "sum",    "mean",   "var",      "std", "min",
                                           "max",   "argmin", "argmax", "quantile", "dot"};
  trial.note(kNames[static_cast<int>(reducer)], "min_periods", statistic.min_periods);
  if (reducer == Reducer::kVar || reducer == Reducer::kStd) {
    statistic.ddof = trial.pick({1.0, 1.0, 0.0, 0.5, 3.0});
    trial.note("ddof", statistic.ddof);
  }
  if (reducer == Reducer::kQuantile && trial.one_in(2)) {
    statistic.q = trial.one_in(2) ? trial.fraction() : trial.pick({0.0, 0.25, 0.5, 0.9, 1.0});
    statistic.interpolation = trial.up_to(Interpolation::kNearest);
    trial.note("q", statistic.q, "interpolation", statistic.interpolation);
  }
  if (statistic.is_position() && trial.one_in(4)) {
    statistic.first_position = trial.skewed(0, kMaxIndex / 2);
    trial.note("first_position", statistic.first_position);
  }
  return statistic;
}

}  // namespace ndwindow::test
