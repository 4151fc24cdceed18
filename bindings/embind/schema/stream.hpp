// Data that comes in chunks.
#pragma once

#include "schema/statistic.hpp"
#include "schema/window.hpp"
#include "stream/advance.hpp"
#include "stream/stacks.hpp"

namespace ndwindow::schema {

NDWINDOW_STRUCT(StreamProgress, rows, first_held, emitted, has_ended);
NDWINDOW_STRUCT(StreamStep, windows, first_needed);
NDWINDOW_STRUCT(StackWindows, start, stop, stride, listed);
NDWINDOW_STRUCT(SavedStacks, states, origin, dilation, split, merged);
NDWINDOW_CONSTANT(kSuffixPeriod);
NDWINDOW_CONSTANT(kStateEntries);

NDWINDOW_KERNEL(advance_stream, spec, boundary, progress);
NDWINDOW_KERNEL(rolling_from_stacks, x, windows, outside, statistic, stacks, out);

}  // namespace ndwindow::schema
