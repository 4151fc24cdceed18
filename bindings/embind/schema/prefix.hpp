// Statistics over all the rows so far.
#pragma once

#include "rolling/prefix/ewm.hpp"
#include "rolling/prefix/expanding.hpp"
#include "schema/statistic.hpp"

namespace ndwindow::schema {

NDWINDOW_STRUCT(Decay, alpha, seed_count, aging);

NDWINDOW_KERNEL(ewm, x, group_offsets, decay, statistic, out);
NDWINDOW_KERNEL(ewm_aging, times, group_offsets, half_life, aging);
NDWINDOW_KERNEL(expanding, x, group_offsets, statistic, out);

}  // namespace ndwindow::schema
