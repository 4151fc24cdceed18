#include "rolling/ranged/time_keys.hpp"
#include "rolling/ranged/times.hpp"

namespace ndwindow {
namespace {

struct Timed {
  Key key;
  int32_t row;
};

/// A stable merge sort from the bottom up. It gives whichever of its two arrays holds the result.
[[gnu::noinline]] const Timed* sorted(Timed* items, Timed* spare, Offset count) {
  for (Offset width = 1; width < count; width *= 2, std::swap(items, spare)) {
    Timed* to = spare;
    for (Offset first = 0; first < count; first += 2 * width) {
      const Timed* left = items + first;
      const Timed* const middle = items + std::min(first + width, count);
      const Timed* const end = items + std::min(first + 2 * width, count);
      const Timed* right = middle;
      while (left != middle && right != end) {
        const Offset takes_right = right->key < left->key ? 1 : 0;
        *to++ = *(takes_right != 0 ? right : left);
        right += takes_right;
        left += 1 - takes_right;
      }
      while (left != middle) *to++ = *left++;
      while (right != end) *to++ = *right++;
    }
  }
  return items;
}

}  // namespace

void sort_times(Context& context, const Array& times, const Array& group_offsets, const Array& order,
                const Array& kept_offsets) {
  const DType clock = clock_of(times.dtype);
  KeyBlock block(context, times, clock);
  ListReader<Index> offsets(context, group_offsets);
  ListWriter<int32_t> rows(context, order);
  ListWriter<int32_t> kept(context, kept_offsets);
  Buffer item_buffer;
  Buffer spare_buffer;
  Buffer missing_buffer;
  int32_t* missing = nullptr;
  Offset missing_count = 0;
  kept.push(0);
  for (Index group = 0; group + 1 < offsets.size(); ++group) {
    const Range members{offsets[group], offsets[group + 1]};
    auto* items = item_buffer.get<Timed>(context, members.length());
    auto* spare = spare_buffer.get<Timed>(context, members.length());
    Offset count = 0;
    bool falls = false;
    for (Index row = members.start; row < members.stop; ++row) {
      const Key* key = block.from(row);
      if (!context.ok()) return;
      if (clock != DType::kFloat64 || (*key >= -kKeyOfInfinity && *key <= kKeyOfInfinity)) {
        falls |= count > 0 && *key < items[count - 1].key;
        items[count++] = {*key, static_cast<int32_t>(row)};
      } else {
        missing = missing_buffer.extend<int32_t>(context, Index{missing_count} + 1);
        if (missing == nullptr) return;
        missing[missing_count++] = static_cast<int32_t>(row);
      }
    }
    if (!context.ok()) return;
    const Timed* in_order = falls ? sorted(items, spare, count) : items;
    for (Offset i = 0; i < count; ++i) rows.push(in_order[i].row);
    kept.push(static_cast<int32_t>(rows.size()));
  }
  for (Offset i = 0; i < missing_count; ++i) rows.push(missing[i]);
}

}  // namespace ndwindow
