#include "rows/row_list.hpp"

#include <utility>

#include "array/list.hpp"

namespace ndwindow {

RowList::RowList(Context& context, const Ragged& ragged)
    : offsets_(buffer_.get<int32_t>(context, ragged.offsets.shape[0])) {
  read(context, ragged.offsets, DType::kInt32, offsets_);
  const auto count = static_cast<int32_t>(ragged.offsets.shape[0] - 1);
  for (int32_t i = 0, least = 0; i <= count && context.ok(); least = offsets_[i++]) {
    if (offsets_[i] < least || offsets_[i] > ragged.values.shape[0]) context.fail(Status::kBadValue, i);
  }
  if (context.ok()) size_ = count;
}

// A radix sort, from the lowest byte of the keys to the highest that any of them uses.
void sort_by_key(Keyed* items, Keyed* spare, Offset count) {
  constexpr int kDigitBits = 8;
  uint32_t used_bits = 0;
  for (Offset i = 0; i < count; ++i) used_bits |= items[i].key;
  for (int shift = 0; used_bits != 0; shift += kDigitBits, used_bits >>= kDigitBits) {
    Offset places[1 << kDigitBits] = {};
    for (Offset i = 0; i < count; ++i) ++places[static_cast<uint8_t>(items[i].key >> shift)];
    for (Offset before = 0; Offset& place : places) before += std::exchange(place, before);
    for (Offset i = 0; i < count; ++i) spare[places[static_cast<uint8_t>(items[i].key >> shift)]++] = items[i];
    std::memcpy(items, spare, count * sizeof(Keyed));
  }
}

void write_rows(Context& context, const Keyed* items, const Array& out) {
  ListWriter<int32_t> rows(context, out);
  for (Index i = 0; i < out.shape[0]; ++i) rows.push(items[i].row);
}

}  // namespace ndwindow
