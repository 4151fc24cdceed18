// The kernels that turn one tile into its results, laid out as grid.hpp says. Each takes the latest stage of the
// workspace, may overwrite it, and gives another.
#pragma once

#include "rolling/grid.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// Any statistic that has an Op in monoids.hpp, over the cells that are not missing. The tile is float64, or float32
/// for count, min and max. `sums_are_exact` tells whether adding equal values never rounds.
Values reduce_skipping(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile,
                       bool sums_are_exact);
/// The share of that which plain slides can do: count, sum, min, max, and the mean where sums are exact.
Values plain_skipping(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

// These treat every cell as a value. NaN spreads to the results of its windows, except in min and max, which must
// not meet any.

/// Sums divided by `divisor`. The tile is float64, or float32 with whole numbers whose sums are below 2^24.
Values dense_sum(Workspace& space, const Grid& grid, double divisor, Values tile);
/// The tile is uint8, float32 or float64.
Values dense_extreme(Workspace& space, const Grid& grid, bool is_max, Values tile);
/// Means of a float64 tile that are exact for equal values, whose sum may round. Absent where it cannot tell.
std::optional<Values> dense_mean(Workspace& space, const Grid& grid, Values tile);
/// Variance or standard deviation of a float64 tile. Absent for windows that need `reduce_skipping` to be accurate.
std::optional<Values> dense_variance(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// Σ weight · value over the cells that are not missing. The tile is float64, and `weights` row-major.
Values dot_product(Workspace& space, const Grid& grid, const Statistic& statistic, const double* weights, Values tile);

}  // namespace ndwindow
