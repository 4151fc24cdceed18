#include "rows/pad.hpp"

#include <cassert>

#include "array/list.hpp"
#include "batch/permutation.hpp"

namespace ndwindow {

void pad_rows(Context& context, const ChosenRows& rows, const Frame& frame, const PadSides& sides,
              const PaddedRows& out) {
  const Index width = out.values.shape[1];
  assert(frame.extra() <= width && out.mask.shape == out.values.shape);
  ListReader<Index> starts(context, rows.starts);
  ListReader<Index> stops(context, rows.stops);
  RowWriter values(context, rows.values, frame, out.values);
  MaskWriter mask(context, out.mask);
  ListWriter<int32_t> lengths(context, out.lengths);
  for (Index row = 0; row < starts.size() && context.ok(); ++row) {
    const Range all{starts[row], stops[row]};
    if (all.start < 0 || all.stop < all.start || all.stop > rows.values.shape[0]) {
      return context.fail(Status::kBadValue, row);
    }
    const Index kept = std::min(all.length(), width - frame.extra());
    const Index first = sides.truncates_start ? all.stop - kept : all.start;
    const Index length = kept + frame.extra();
    const Index before = sides.pads_start ? width - length : 0;
    const Index after = width - length - before;
    values.pad(before);
    values.append({first, first + kept}, {0, length});
    values.pad(after);
    mask.append(before, length, after);
    lengths.push(static_cast<int32_t>(length));
  }
}

namespace {

/// 0 to count − 1, shuffled or not. Each `stream` has an order of its own.
class Places {
 public:
  Places(Index count, const BatchOrder& order, uint64_t stream)
      : permutation_(count, order.seed, 2 * order.epoch + stream), shuffles_(order.shuffle) {}

  [[gnu::noinline]] int32_t operator[](Index i) const { return static_cast<int32_t>(shuffles_ ? permutation_(i) : i); }

 private:
  Permutation permutation_;
  bool shuffles_;
};

}  // namespace

Index plan_padded_batches(Context& context, const Ragged& ragged, const BatchLimits& limits, const BatchOrder& order,
                          const Array& rows, const Array& bounds) {
  const RowList list(context, ragged);
  const int32_t count = list.size();
  Buffer buffers[2];
  auto* sorted = buffers[0].get<Keyed>(context, count);
  auto* spare = buffers[1].get<Keyed>(context, count);
  if (!context.ok()) return 0;
  const Places row_places(count, order, 0);
  for (int32_t i = 0; i < count; ++i) {
    const int32_t row = row_places[i];
    sorted[i] = {static_cast<uint32_t>(std::min(list[row].length() + limits.extra, limits.widest)), row};
  }
  sort_by_key(sorted, spare, count);
  write_rows(context, sorted, rows);

  auto* stops = buffers[1].get<int32_t>(context, count);
  if (!context.ok()) return 0;
  int32_t batches = 0;
  for (int32_t start = 0, stop = 1; stop <= count; ++stop) {
    const Index grown = stop + 1 - start;
    if (stop < count && grown <= limits.rows &&
        grown * std::max<Index>(sorted[stop].key, limits.narrowest) <= limits.cells) {
      continue;
    }
    start = stops[batches++] = stop;
  }
  const Places batch_places(batches, order, 1);
  ListWriter<int32_t> writer(context, bounds);
  for (int32_t i = 0; i < batches; ++i) {
    const int32_t batch = batch_places[i];
    writer.push(batch == 0 ? 0 : stops[batch - 1]);
    writer.push(stops[batch]);
  }
  return batches;
}

}  // namespace ndwindow
