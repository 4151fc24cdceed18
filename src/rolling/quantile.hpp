// Medians and other quantiles.
#pragma once

#include <cmath>

#include "rolling/grid.hpp"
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

/// Whether windows of this size, in a tile of this dtype, are best sorted by a network.
bool suits_network(const Dims& size, DType dtype);

/// Sorts every window with a comparison network, across the lanes. The tile is uint8, float32 or float64.
Values quantile_by_network(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// Whether the windows of a uint8 tile are rectangles that `quantile_by_histograms` can take, and is best for.
bool suits_histograms(const Grid& grid);
Values quantile_by_histograms(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// Keeps the window's values in order as it slides, for any size. The tile is uint8 or float64.
Values quantile_by_sliding(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

}  // namespace ndwindow
