// The shortcuts for mergeable statistics over fixed windows.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// The dtype in which a shortcut takes a tile whose values `narrowest` holds. Only float64 may be declined.
DType dtype_for_shortcut(Reducer reducer, Index window_cells, DType narrowest);

/// What lets a mean take a cheaper way.
struct MeanNeeds {
  bool sums_are_exact;  ///< Adding equal values of a float64 tile never rounds.
  bool wants_float64;   ///< The result is not narrowed.
};

/// The tile's results, laid out as scan/grid.hpp says, or nothing where the general scan is needed.
std::optional<Values> reduce_by_shortcut(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile,
                                         MeanNeeds needs);

}  // namespace ndwindow
