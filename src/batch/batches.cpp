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

}  // namespace

Index batch_count(const BatchSpec& spec, Index rows) {
  assert(spec.batch_size >= 1 && spec.seq_length >= 1 && rows >= 0);
  const Index usable = spec.wrap == Wrap::kNone ? std::max<Index>(rows - 1, 0) : rows;
  return usable / spec.batch_size / spec.seq_length;
}

void cut_batch(Context& context, const Array& data, const BatchSpec& spec, Index index, const Array& x,
               const Array& y) {
  assert(index >= 0 && index < batch_count(spec, data.shape[0]));
  assert(x.shape == y.shape && x.rank() == data.rank() + 1);
  assert(x.shape[0] == spec.batch_size && x.shape[1] == spec.seq_length);
  const Index length = batch_count(spec, data.shape[0]) * spec.seq_length;
  const Array streams = window_view(data, 0, {.size = length, .step = length, .count = spec.batch_size});
  const Index start = index * spec.seq_length;
  copy(context, columns(streams, start, spec.seq_length), x);
  const Index known = spec.seq_length - 1;
  if (x.strides == y.strides && x.strides[0] == spec.seq_length * x.strides[1]) {
    // One long run instead of one for each stream. What it puts into the last column is replaced below.
    const Index count = spec.batch_size * spec.seq_length - 1;
    copy(context, x.row(0).rows(1, count), y.row(0).rows(0, count));
  } else {
    copy(context, columns(x, 1, known), columns(y, 0, known));
  }

  const Array lasts = columns(y, known, 1);
  if (start + spec.seq_length < length || spec.wrap == Wrap::kNone) {
    return copy(context, columns(streams, start + spec.seq_length, 1), lasts);
  }
  const Array firsts = columns(streams, 0, 1);
  if (spec.wrap == Wrap::kRow) return copy(context, firsts, lasts);
  copy(context, firsts.rows(1, spec.batch_size - 1), lasts.rows(0, spec.batch_size - 1));
  copy(context, firsts.rows(0, 1), lasts.rows(spec.batch_size - 1, 1));
}

}  // namespace ndwindow
