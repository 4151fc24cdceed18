// Statistics over windows of a fixed size.
#pragma once

#include "rolling/fixed/cells.hpp"
#include "rolling/fixed/rolling.hpp"
#include "rolling/grouped/groups.hpp"
#include "rolling/scan/grid.hpp"
#include "schema/groups.hpp"
#include "schema/ranged.hpp"
#include "schema/window.hpp"

namespace ndwindow::schema {

NDWINDOW_CONSTANT(kMaxWindowCells);

NDWINDOW_KERNEL(rolling, x, windows, outside, statistic, out);
NDWINDOW_KERNEL(rolling_groups, x, offsets, places, windows, outside, statistic, out);
NDWINDOW_KERNEL(list_window_cells, x, windows, outside, first, cells);

}  // namespace ndwindow::schema
