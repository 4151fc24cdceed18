// Statistics over ranges of rows.
#pragma once

#include "rolling/ranged/ranges.hpp"
#include "schema/statistic.hpp"

namespace ndwindow::schema {

NDWINDOW_KERNEL(rolling_ranges, x, starts, stops, statistic, out);

}  // namespace ndwindow::schema
