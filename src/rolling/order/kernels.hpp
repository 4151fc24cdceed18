// The kernels of Family::kOrder. Each turns one tile into its results, laid out as scan/grid.hpp says, and takes
// windows that have at least `min_periods` cells.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// The most cells that `order_by_network` takes in a window.
inline constexpr Offset kMaxNetworkCells = 81;

/// Sorts every window with a comparison network, across the lanes. The tile is uint8, float32 or float64 for a quantile
/// or a mode, and float64 for a median distance.
Values order_by_network(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// Whether windows without a footprint are rectangles that `quantile_by_histograms` can take, and is best for.
bool suits_histograms(const Grid& grid, DType dtype);
/// The tile is uint8 or float64.
Values quantile_by_histograms(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// Whether `rank_by_counting` is best for windows on one axis.
bool suits_counting(const Grid& grid);
Values rank_by_counting(Workspace& space, const Grid& grid, const Statistic& statistic, const double* tile);

/// Keeps the window's values in order as it slides, for any statistic and size. The tile is float64, or for a quantile
/// uint8.
Values order_by_sliding(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// The length of the parts, from `least` up to twice that, which share `count` windows evenly. A last part that was
/// much shorter would be mostly halo.
inline Index even_share(Index count, Index least) { return ceil_div(count, std::max<Index>(count / least, 1)); }

}  // namespace ndwindow
