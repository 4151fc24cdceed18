// Statistics of a stream's next windows, from states that it has saved.
#pragma once

#include "schema/ranged.hpp"
#include "schema/window.hpp"
#include "stream/stacks.hpp"

namespace ndwindow::schema {

NDWINDOW_CONSTANT(kSuffixPeriod);
NDWINDOW_CONSTANT(kStateEntries);
NDWINDOW_STRUCT(StackWindows, start, stop, stride, listed);
NDWINDOW_STRUCT(SavedStacks, states, origin, dilation, split, merged);

NDWINDOW_KERNEL(rolling_from_stacks, x, windows, outside, statistic, stacks, out);

}  // namespace ndwindow::schema
