// Rows of unequal length.
#pragma once

#include "schema/window.hpp"
#include "window/ragged.hpp"

namespace ndwindow::schema {

NDWINDOW_STRUCT(Ragged, values, offsets);
NDWINDOW_STRUCT(RaggedWindows, windows, rows, starts, lengths, mask);

NDWINDOW_KERNEL(count_ragged_windows, ragged, spec, boundary);
NDWINDOW_KERNEL(ragged_windows, ragged, spec, outside, out);

}  // namespace ndwindow::schema
