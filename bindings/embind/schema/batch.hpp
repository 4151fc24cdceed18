// Batches and samples for training.
#pragma once

#include "batch/batches.hpp"
#include "batch/samples.hpp"
#include "schema/array.hpp"

namespace ndwindow::schema {

NDWINDOW_ENUM(Wrap, kRow, kStream, kNone);
NDWINDOW_STRUCT(BatchSpec, batch_size, seq_length, wrap);
NDWINDOW_STRUCT(SampleSpec, input_length, target_offset, target_length, step);
NDWINDOW_STRUCT(SampleBounds, ranges, input_gaps, target_gaps);
NDWINDOW_STRUCT(SampleOrder, shuffle, seed, epoch);

NDWINDOW_KERNEL(batch_count, spec, rows);
NDWINDOW_KERNEL(cut_targets, data, spec, index, y);
NDWINDOW_KERNEL(find_gaps, x, gaps);
NDWINDOW_KERNEL(index_samples, bounds, spec, index);
NDWINDOW_KERNEL(sample_starts, index, step, order, first, stride, starts);

}  // namespace ndwindow::schema
