// Statistics of a window's sorted values: all that the other folders need of this one.
#pragma once

#include "rolling/ops/exact.hpp"
#include "rolling/scan/grid.hpp"
#include "rolling/scan/two_stacks.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// The dtype in which `reduce_in_order` takes a tile whose values `narrowest` holds: uint8, float32 or float64.
DType dtype_for_order(const Statistic& statistic, const Dims& size, DType narrowest);

/// The results of fixed windows, laid out as scan/grid.hpp says. `tile` is borrowed, or else the latest stage.
/// The cells that `space.footprint` leaves out do not count. A rank needs one windowed axis and no footprint.
Values reduce_in_order(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// Fills `out` with a row of results for each of the chunk's windows.
void reduce_ranges_in_order(Workspace& space, const Chunk& chunk, const Statistic& statistic, const double* tile,
                            double* out);

/// `reduce_in_order` for the mode of integers, with results for `write_exact`. Null after a failure.
Wide* exact_modes(Workspace& space, const Grid& grid, const Statistic& statistic, const Wide* tile);

/// `reduce_ranges_in_order` for the mode of such a tile.
void exact_modes_of_ranges(Workspace& space, const Chunk& chunk, const Statistic& statistic, const Wide* tile,
                           Wide* out);

}  // namespace ndwindow
