// The kernels that turn one tile into its results, laid out as grid.hpp says. Each takes the latest stage of the
// workspace, may overwrite it, and gives another.
#pragma once

#include "rolling/grid.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// Any statistic that has an Op in monoids.hpp. The tile is float64, or float32 for min and max.
Values reduce_skipping(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

// These treat every cell as a value. NaN spreads to the results of its windows, except in min and max, which must
// not meet any.

/// Sums divided by `divisor`. The tile is float64, or float32 with whole numbers whose sums are below 2^24.
Values dense_sum(Workspace& space, const Grid& grid, double divisor, Values tile);
/// The tile is uint8, float32 or float64.
Values dense_extreme(Workspace& space, const Grid& grid, bool is_max, Values tile);
/// Variance or standard deviation of a float64 tile, where `has_dense_variance`.
Values dense_variance(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);
bool has_dense_variance(const Grid& grid);
/// False only if no window of a float64 tile holds equal values throughout, whose mean a sum would not give exactly.
bool may_have_flat_window(const Grid& grid, const double* tile);

/// Σ weight · value over the cells that are not missing. The tile is float64, and `weights` row-major.
Values dot_product(Workspace& space, const Grid& grid, const Statistic& statistic, const double* weights, Values tile);

}  // namespace ndwindow
