// Rows of unequal length.
#pragma once

#include "rows/pack.hpp"
#include "rows/pad.hpp"
#include "rows/ragged_windows.hpp"
#include "schema/window.hpp"

namespace ndwindow::schema {

NDWINDOW_STRUCT(Ragged, values, offsets);
NDWINDOW_STRUCT(RaggedWindows, windows, rows, starts, lengths, mask);
NDWINDOW_STRUCT(Frame, marks, prefix, fill);
NDWINDOW_STRUCT(ChosenRows, values, starts, stops);
NDWINDOW_STRUCT(PadSides, pads_start, truncates_start);
NDWINDOW_STRUCT(PaddedRows, values, mask, lengths);
NDWINDOW_STRUCT(BatchLimits, extra, narrowest, widest, rows, cells);
NDWINDOW_STRUCT(BatchOrder, shuffle, seed, epoch);
NDWINDOW_STRUCT(PackedRows, values, rows, positions, indices);
NDWINDOW_STRUCT(Truncation, most_entries, at_start);

NDWINDOW_KERNEL(count_ragged_windows, ragged, spec, boundary);
NDWINDOW_KERNEL(ragged_windows, ragged, spec, outside, frame, out);
NDWINDOW_KERNEL(pad_rows, rows, frame, sides, out);
NDWINDOW_KERNEL(plan_padded_batches, ragged, limits, order, rows, bounds);
NDWINDOW_KERNEL(plan_packing, ragged, truncation, extra, length, rests);
NDWINDOW_KERNEL(pack_rows, ragged, truncation, frame, rests, out);

}  // namespace ndwindow::schema
