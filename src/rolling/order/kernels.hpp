// The kernels of Family::kOrder. Each turns one tile into its results, laid out as scan/grid.hpp says.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// Whether windows of this size, in a tile of this dtype, are best sorted by a network.
bool suits_network(const Dims& size, DType dtype);

/// Sorts every window with a comparison network, across the lanes. The tile is uint8, float32 or float64.
Values quantile_by_network(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// Whether the windows of a uint8 tile are rectangles that `quantile_by_histograms` can take, and is best for.
bool suits_histograms(const Grid& grid);
Values quantile_by_histograms(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// Keeps the window's values in order as it slides, for any size. The tile is uint8 or float64.
Values order_by_sliding(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

}  // namespace ndwindow
