// Shortcuts for ranges of a single column, where an Op would leave a lane idle.
#pragma once

#include "rolling/scan/two_stacks.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// Fills `out` with the results of a chunk whose pitch is 1, or gives false where the general scan is needed.
bool reduce_one_column(Workspace& space, const Chunk& chunk, const Statistic& statistic, const double* tile,
                       double* out);

}  // namespace ndwindow
