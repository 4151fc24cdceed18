// Any mergeable statistic over fixed windows.
#pragma once

#include "rolling/ops/exact.hpp"
#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// The results of a float64 tile that the shortcuts have declined, laid out as scan/grid.hpp says. Missing cells are
/// skipped.
Values reduce_by_scan(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile);

/// The results of a tile of integers, laid out in the same way; null after a failure.
Wide* reduce_exactly(Workspace& space, const Grid& grid, Reducer reducer, Wide* tile);

}  // namespace ndwindow
