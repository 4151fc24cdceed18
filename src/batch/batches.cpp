#include "batch/batches.hpp"

#include <cassert>

#include "array/copy.hpp"
#include "window/geometry.hpp"

namespace ndwindow {
namespace {

/// `count` entries of axis 1, from `start`.
Array columns(Array array, Index start, Index count) {
  array.offset += start * array.strides[1];
  array.shape[1] = count;
  return array;
}

/// The rows that batches use, as [batch_size, rows of a stream, ...].
Array streams_of(const Array& data, const BatchSpec& spec) {
  const Index length = batch_count(spec, data.shape[0]) * spec.seq_length;
  return window_view(data, 0, {.size = length, .step = length, .count = spec.batch_size});
}

}  // namespace

Index batch_count(const BatchSpec& spec, Index rows) {
  assert(spec.batch_size >= 1 && spec.seq_length >= 1 && rows >= 0);
  const Index usable = spec.wrap == Wrap::kNone ? std::max<Index>(rows - 1, 0) : rows;
  return usable / spec.batch_size / spec.seq_length;
}

void cut_targets(Context& context, const Array& data, const BatchSpec& spec, Index index, const Array& y) {
  assert(index >= 0 && index < batch_count(spec, data.shape[0]));
  assert(y.rank() == data.rank() + 1 && y.shape[0] == spec.batch_size && y.shape[1] == spec.seq_length);
  const Array streams = streams_of(data, spec);
  const Index start = index * spec.seq_length + 1;
  if (start + spec.seq_length <= streams.shape[1] || spec.wrap == Wrap::kNone) {
    return copy(context, columns(streams, start, spec.seq_length), y);
  }
  const Index known = spec.seq_length - 1;
  copy(context, columns(streams, start, known), columns(y, 0, known));
  const Array firsts = columns(streams, 0, 1);
  const Array lasts = columns(y, known, 1);
  if (spec.wrap == Wrap::kRow) return copy(context, firsts, lasts);
  copy(context, firsts.rows(1, spec.batch_size - 1), lasts.rows(0, spec.batch_size - 1));
  copy(context, firsts.rows(0, 1), lasts.rows(spec.batch_size - 1, 1));
}

void cut_batch(Context& context, const Array& data, const BatchSpec& spec, Index index, const Array& x,
               const Array& y) {
  assert(index >= 0 && index < batch_count(spec, data.shape[0]) && x.shape == y.shape);
  copy(context, columns(streams_of(data, spec), index * spec.seq_length, spec.seq_length), x);
  cut_targets(context, data, spec, index, y);
}

}  // namespace ndwindow
