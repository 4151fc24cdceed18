#include "rolling/order/rank_set.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace ndwindow {
namespace {

constexpr auto kBitsOfByte = [] {
  std::array<uint32_t, 256> table{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    for (uint32_t bit = 8; bit-- > 0;) {
      if ((byte >> bit & 1) != 0) table[byte] = table[byte] << 4 | bit;
    }
  }
  return table;
}();

/// An unsigned number that sorts as the value does.
uint64_t key_of(double value) {
  const auto bits = std::bit_cast<int64_t>(value);
  return static_cast<uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
}

/// A cell in the low half, and in the high half the leading bits of its key among those being sorted.
using Item = uint64_t;

uint32_t cell_of(Item item) { return static_cast<uint32_t>(item); }

/// Sorts cells by their keys: a radix sort on the leading bits of the range they span, then the same within each run
/// that those bits leave tied. Each level takes at least 16 bits, so there are at most four.
class CellSorter {
 public:
  explicit CellSorter(const uint64_t* keys) : keys_(keys) {}

  void sort(Item* items, Item* spare, Offset count) {
    if (count <= kShortRun) return insertion_sort(items, count);
    uint64_t lowest = UINT64_MAX;
    uint64_t highest = 0;
    for (Offset i = 0; i < count; ++i) {
      lowest = std::min(lowest, keys_[cell_of(items[i])]);
      highest = std::max(highest, keys_[cell_of(items[i])]);
    }
    if (lowest == highest) return;
    const int digit_bits = std::clamp(static_cast<int>(std::bit_width(static_cast<uint32_t>(count))), 8, kMaxDigitBits);
    const int shift = std::max(static_cast<int>(std::bit_width(highest - lowest)) - 2 * digit_bits, 0);
    radix_sort(items, spare, count, lowest, shift, digit_bits);
    for (Offset start = 0; start + 1 < count && shift > 0; ++start) {
      if ((items[start] ^ items[start + 1]) >> 32 != 0) continue;
      Offset stop = start + 2;
      while (stop < count && (items[start] ^ items[stop]) >> 32 == 0) ++stop;
      sort(items + start, spare, stop - start);
      start = stop - 1;
    }
  }

 private:
  static constexpr Offset kShortRun = 24;
  static constexpr int kMaxDigitBits = 11;

  void insertion_sort(Item* items, Offset count) const {
    for (Offset i = 1; i < count; ++i) {
      const Item item = items[i];
      Offset at = i;
      for (; at > 0 && keys_[cell_of(items[at - 1])] > keys_[cell_of(item)]; --at) items[at] = items[at - 1];
      items[at] = item;
    }
  }

  void radix_sort(Item* items, Item* spare, Offset count, uint64_t lowest, int shift, int digit_bits) {
    const uint32_t mask = (uint32_t{1} << digit_bits) - 1;
    uint32_t* low_starts = starts_;
    uint32_t* high_starts = starts_ + mask + 1;
    std::fill_n(starts_, 2 * (mask + 1), 0);
    for (Offset i = 0; i < count; ++i) {
      const auto leading = static_cast<uint32_t>((keys_[cell_of(items[i])] - lowest) >> shift);
      items[i] = uint64_t{leading} << 32 | cell_of(items[i]);
      ++low_starts[leading & mask];
      ++high_starts[leading >> digit_bits];
    }
    for (uint32_t digit = 0, low = 0, high = 0; digit <= mask; ++digit) {
      low += std::exchange(low_starts[digit], low);
      high += std::exchange(high_starts[digit], high);
    }
    for (Offset i = 0; i < count; ++i) spare[low_starts[items[i] >> 32 & mask]++] = items[i];
    for (Offset i = 0; i < count; ++i) items[high_starts[spare[i] >> (32 + digit_bits)]++] = spare[i];
  }

  const uint64_t* keys_;
  uint32_t starts_[2 << kMaxDigitBits];
};

}  // namespace

const uint32_t* const RankSet::bits_of_byte = kBitsOfByte.data();

bool RankSet::reset(Context& context, SetMemory& memory, const double* tile, const Offset* offsets, Offset count) {
  const Offset word_count = count / 64 + 1;
  const Offset all_words = word_count + word_count / 64 + 1;
  ranks_ = memory.of_cells.get<uint32_t>(context, count);
  words_ = memory.members.get<uint64_t>(context, all_words);
  auto* keys = memory.sorted.get<uint64_t>(context, count);
  auto* items = memory.sorting.get<Item>(context, Index{2} * count);
  if (!context.ok()) return false;

  Offset present = 0;
  for (Offset cell = 0; cell < count; ++cell) {
    const double value = tile[offsets[cell]];
    keys[cell] = key_of(value);
    ranks_[cell] = kMissing;
    items[present] = static_cast<Item>(cell);
    present += static_cast<Offset>(!std::isnan(value));
  }
  CellSorter(keys).sort(items, items + count, present);
  sorted_ = memory.sorted.get<double>(context, count);
  for (Offset rank = 0; rank < present; ++rank) {
    ranks_[cell_of(items[rank])] = static_cast<uint32_t>(rank);
    sorted_[rank] = tile[offsets[cell_of(items[rank])]];
  }
  std::fill_n(words_, all_words, 0);
  occupied_ = words_ + word_count;
  cursor_ = 0;
  below_ = size_ = 0;
  return true;
}

uint32_t RankSet::filled_word(const uint64_t* words, uint64_t* occupied, uint32_t word, bool upwards) {
  while (words[word] == 0) {
    uint32_t group = word / 64;
    const uint64_t bit = uint64_t{1} << word % 64;
    occupied[group] &= ~bit;
    uint64_t ahead = occupied[group] & (upwards ? ~(bit - 1) : bit - 1);
    while (ahead == 0) ahead = occupied[upwards ? ++group : --group];
    word = group * 64 + static_cast<uint32_t>(upwards ? std::countr_zero(ahead) : 63 - std::countl_zero(ahead));
  }
  return word;
}

}  // namespace ndwindow
