// Medians and other quantiles.
#pragma once

#include <cmath>

#include "rolling/statistic.hpp"

namespace ndwindow {

/// Where a quantile lies among sorted values: `fraction` of the way from the one at `rank` to the next.
struct QuantilePlace {
  Offset rank = 0;
  double fraction = 0;

  QuantilePlace() = default;
  /// `count` is at least 1.
  QuantilePlace(const Statistic& statistic, Offset count) {
    const double exact = statistic.q * static_cast<double>(count - 1);
    double whole = std::floor(exact);
    switch (statistic.interpolation) {
      case Interpolation::kLinear: fraction = exact - whole; break;
      case Interpolation::kMidpoint: fraction = exact > whole ? 0.5 : 0; break;
      case Interpolation::kHigher: whole = std::ceil(exact); break;
      case Interpolation::kNearest: whole = std::nearbyint(exact); break;
      case Interpolation::kLower: break;
    }
    rank = static_cast<Offset>(whole);
  }
};

/// For a fraction above 0. Equal ends give that value, and interpolating towards an infinity gives it.
inline double interpolate(double low, double high, double fraction) {
  const double gap = high - low;
  if (!(gap < kInfinity)) return low * (1 - fraction) + high * fraction;
  return fraction < 0.5 ? low + gap * fraction : high - gap * (1 - fraction);
}

/// Asks a set that is not empty for a statistic's quantile.
class QuantileQuery {
 public:
  explicit QuantileQuery(const Statistic& statistic) : statistic_(statistic) {}

  template <class Set>
  [[gnu::always_inline]] double of(Set& set, Offset /*last_cell*/) {
    if (set.size() != count_) [[unlikely]] {
      place_ = {statistic_, count_ = set.size()};
    }
    const double low = set.at(place_.rank);
    return place_.fraction == 0 ? low : interpolate(low, set.after(place_.rank), place_.fraction);
  }

 private:
  const Statistic& statistic_;
  Offset count_ = 0;
  QuantilePlace place_;
};

}  // namespace ndwindow
