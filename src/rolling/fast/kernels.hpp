// The kernels that turn one tile into its results, laid out as scan/grid.hpp says. Each takes the latest stage of
// the workspace, may overwrite it unless it is borrowed, and gives another.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// Variance or standard deviation of a float64 tile over the cells that are not missing, for windows of one pass.
Values anchored_variance(Workspace& space, Pass pass, const Statistic& statistic, Values tile);
/// The same for skewness or kurtosis, and for covariance or correlation. Without `skips`, NaN spreads to its windows.
Values anchored_shape(Workspace& space, Pass pass, const Statistic& statistic, Values tile, bool skips);
Values anchored_covariance(Workspace& space, Pass pass, const Statistic& statistic, Values tile, bool skips);
/// Count, sum, min, max, or the mean where sums are exact, over the cells that are not missing. The tile is float64,
/// or float32 for count, min and max.
Values skipping_by_counts(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

// These treat every cell as a value. NaN spreads to the results of its windows, except in min and max, which must
// not meet any.

/// Sums divided by `divisor`. The tile is float64, or float32 with whole numbers whose sums are below 2^24.
Values complete_sum(Workspace& space, const Grid& grid, double divisor, Values tile);
/// The tile is uint8, float32 or float64.
Values complete_extreme(Workspace& space, const Grid& grid, bool is_max, Values tile);
/// Means of a float64 tile that are exact for equal values, whose sum may round. Absent where it cannot tell.
std::optional<Values> complete_mean(Workspace& space, const Grid& grid, Values tile);
/// Variance or standard deviation of a float64 tile. Absent for windows that need a pivot that moves to be accurate.
std::optional<Values> complete_variance(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);
}  // namespace ndwindow
