#include "rolling/order/ranking.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "simd.hpp"

namespace ndwindow {
namespace {

/// Runs of up to this many are sorted by insertion.
constexpr Offset kShortRun = 24;
constexpr int kMaxDigitBits = 11;
/// Two digits have this many bits more than it takes to count the items, so that they leave few of them tied.
constexpr int kSurplusBits = 8;

using U64 = simd::Vec<uint64_t>;

/// Unsigned numbers that sort as the values do.
U64 keys_of(simd::F64 values) {
  const auto bits = simd::bits_as<simd::I64>(values);
  return simd::bits_as<U64>(bits ^ ((bits >> 63) | INT64_MIN));
}

int digit_bits_for(Offset count) {
  return std::min((static_cast<int>(std::bit_width(static_cast<uint32_t>(count))) + kSurplusBits) / 2, kMaxDigitBits);
}

/// How many low bits to drop from numbers up to `range`, so that two digits hold them.
int shift_for(uint64_t range, int digit_bits) {
  return std::max(static_cast<int>(std::bit_width(range)) - 2 * digit_bits, 0);
}

/// Sorts items by the two digits in their high halves.
[[gnu::noinline]] void sort_by_digits(SortItem* items, SortItem* spare, Offset count, int digit_bits) {
  uint32_t low_starts[2 << kMaxDigitBits];
  const uint32_t mask = (uint32_t{1} << digit_bits) - 1;
  uint32_t* high_starts = low_starts + mask + 1;
  std::fill_n(low_starts, 2 * (mask + 1), 0);
  for (Offset i = 0; i < count; ++i) {
    const auto digits = static_cast<uint32_t>(items[i] >> 32);
    ++low_starts[digits & mask];
    ++high_starts[digits >> digit_bits];
  }
  for (uint32_t digit = 0, low = 0, high = 0; digit <= mask; ++digit) {
    low += std::exchange(low_starts[digit], low);
    high += std::exchange(high_starts[digit], high);
  }
  for (Offset i = 0; i < count; ++i) spare[low_starts[items[i] >> 32 & mask]++] = items[i];
  for (Offset i = 0; i < count; ++i) items[high_starts[spare[i] >> (32 + digit_bits)]++] = spare[i];
}

/// Sorts each run of items whose digits are the same.
[[gnu::noinline]] void sort_tied_runs(const uint64_t* keys, SortItem* items, SortItem* spare, Offset count) {
  for (Offset start = 0; start + 1 < count; ++start) {
    if ((items[start] ^ items[start + 1]) >> 32 != 0) continue;
    Offset stop = start + 2;
    while (stop < count && (items[start] ^ items[stop]) >> 32 == 0) ++stop;
    sort_by_keys(keys, items + start, spare, stop - start);
    start = stop - 1;
  }
}

}  // namespace

// A radix sort on the leading bits of the range that the keys span, then the same within each run that those leave
// tied. Each level takes at least 12 bits, so there are at most six.
void sort_by_keys(const uint64_t* keys, SortItem* items, SortItem* spare, Offset count) {
  if (count <= kShortRun) {
    for (Offset i = 1; i < count; ++i) {
      const SortItem item = items[i];
      Offset at = i;
      for (; at > 0 && keys[cell_of(items[at - 1])] > keys[cell_of(item)]; --at) items[at] = items[at - 1];
      items[at] = item;
    }
    return;
  }
  uint64_t lowest = UINT64_MAX;
  uint64_t highest = 0;
  for (Offset i = 0; i < count; ++i) {
    lowest = std::min(lowest, keys[cell_of(items[i])]);
    highest = std::max(highest, keys[cell_of(items[i])]);
  }
  if (lowest == highest) return;
  const int digit_bits = digit_bits_for(count);
  const int shift = shift_for(highest - lowest, digit_bits);
  for (Offset i = 0; i < count; ++i) items[i] = (keys[cell_of(items[i])] - lowest) >> shift << 32 | cell_of(items[i]);
  sort_by_digits(items, spare, count, digit_bits);
  if (shift > 0) sort_tied_runs(keys, items, spare, count);
}

bool Ranking::sort(Context& context, const double* tile, const Offset* offsets, Offset cells, Equals equals) {
  auto* const rank_of = ranks = ranks_.get<uint32_t>(context, cells);
  auto* const keys = values_.get<uint64_t>(context, cells);
  auto* const items = items_.get<SortItem>(context, Index{2} * cells);
  if (!context.ok()) return false;

  // The keys start as a dense copy of the values, filled up to whole vectors with the first.
  for (Offset cell = 0; cell < cells; ++cell) simd::store(keys + cell, tile[offsets[cell]]);
  keys[cells] = keys[0];
  simd::F64 least = simd::splat(kInfinity);
  simd::F64 most = -least;
  for (Offset cell = 0; cell < cells; cell += simd::kLanes<double>) {
    least = simd::min(least, simd::load_as<simd::F64>(keys + cell));
    most = simd::max(most, simd::load_as<simd::F64>(keys + cell));
  }
  const double lowest = std::min(least[0], least[1]);
  const double highest = std::max(most[0], most[1]);
  const int digit_bits = digit_bits_for(cells);
  // The keys of values that reach zero would crowd into a few exponents, so their first digits are spaced evenly.
  const double scale = ((1 << 2 * digit_bits) - 1) / (highest - lowest);
  const bool spaces_evenly = lowest <= 0 && highest >= 0 && scale > 0 && scale < kInfinity;
  // A zero at either end may have a twin of the other sign, one key further out.
  const U64 end_keys = keys_of(simd::F64{lowest, highest});
  const uint64_t lowest_key = end_keys[0] - 1;
  const int shift = shift_for(end_keys[1] + 1 - lowest_key, digit_bits);
  // Adding this leaves a rounded number in the low bits.
  constexpr double kRounder = 0x1p52;
  U64 numbers = {0, 1};
  simd::Mask<double> is_complete = {-1, -1};
  for (Offset cell = 0; cell < cells; cell += simd::kLanes<double>, numbers += simd::kLanes<double>) {
    const auto pair = simd::load_as<simd::F64>(keys + cell);
    const U64 key = keys_of(pair);
    const U64 digits =
        spaces_evenly ? simd::bits_as<U64>((pair - lowest) * scale + kRounder) : (key - lowest_key) >> shift;
    simd::store(keys + cell, key);
    simd::store(items + cell, digits << 32 | numbers);
    is_complete &= simd::is_number(pair);
  }
  Offset present = cells;
  if (simd::any(~is_complete)) {
    present = 0;
    for (Offset cell = 0; cell < cells; ++cell) {
      rank_of[cell] = kMissing;
      items[present] = items[cell];
      present += static_cast<Offset>(!std::isnan(tile[offsets[cell]]));
    }
  }
  sort_by_digits(items, items + cells, present, digit_bits);
  sort_tied_runs(keys, items, items + cells, present);

  auto* const value_of = values = values_.get<double>(context, cells);
  const bool differ = equals == Equals::kDiffer;
  Offset rank = -1;
  double previous = kNaN;
  for (Offset i = 0; i < present; ++i) {
    const double value = tile[offsets[cell_of(items[i])]];
    rank += static_cast<Offset>(differ) | static_cast<Offset>(value != previous);
    rank_of[cell_of(items[i])] = static_cast<uint32_t>(rank);
    value_of[rank] = previous = value;
  }
  count = rank + 1;
  return true;
}

}  // namespace ndwindow
