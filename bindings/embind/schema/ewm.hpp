// Statistics with exponential weights.
#pragma once

#include "rolling/prefix/ewm.hpp"
#include "schema/statistic.hpp"

namespace ndwindow::schema {

NDWINDOW_STRUCT(Decay, alpha, seed_count, aging);

NDWINDOW_KERNEL(ewm, x, group_offsets, decay, statistic, out);
NDWINDOW_KERNEL(ewm_aging, times, group_offsets, half_life, aging);

}  // namespace ndwindow::schema
