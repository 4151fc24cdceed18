#include "rolling/ranged/time_keys.hpp"

namespace ndwindow {
namespace {

constexpr Offset kLanes = simd::kLanes<Key>;
/// A block of keys is this share of a tile, as several are in use at once.
constexpr Index kBlocksPerTile = 4;
/// Keys in one turn of a loop.
constexpr Offset kStride = 4 * kLanes;

/// Whether a key is below the one before it.
bool falls(const Key* keys, Offset count) {
  simd::Mask<Key> found{};
  Offset i = 1;
  for (; i + kStride <= count; i += kStride) {
    simd::unroll<kStride / kLanes>(
        [&](Offset k) { found |= simd::load(keys + i + k * kLanes) < simd::load(keys + i + k * kLanes - 1); });
  }
  while (i < count && keys[i] >= keys[i - 1]) ++i;
  return simd::any(found) || i < count;
}

/// Floats without a sign bit are their own keys, and most times are such. This may change the slack of their Buffer.
void floats_to_keys(Key* keys, Offset count) {
  simd::I64 signs{};
  simd::unroll<kStride / kLanes>([&](Offset k) { simd::store(keys + count + k * kLanes, signs); });
  for (Offset i = 0; i < count; i += kStride) {
    simd::unroll<kStride / kLanes>([&](Offset k) { signs |= simd::load(keys + i + k * kLanes); });
  }
  if ((signs[0] | signs[1]) >= 0) return;
  for (Offset i = 0; i < count; i += kLanes) simd::store(keys + i, flip_negatives(simd::load(keys + i)));
}

}  // namespace

Offset KeyBlock::capacity() const {
  return static_cast<Offset>(std::min(ceil_div(context_.tile_bytes, kBlocksPerTile * sizeof(Key)), times_.shape[0]));
}

const Key* KeyBlock::fetch(Index row) {
  const auto count = static_cast<Offset>(std::min<Index>(capacity(), times_.shape[0] - row));
  Key* keys = keys_ = buffer_.get<Key>(context_, count);
  read(context_, times_.rows(row, count), clock_, keys);
  held_ = {};
  if (!context_.ok()) return nullptr;
  held_ = {row, row + count};
  if (clock_ == DType::kFloat64) {
    floats_to_keys(keys, count);
  } else if (clock_ == DType::kUint64) {
    for (Offset i = 0; i < count; ++i) keys[i] ^= INT64_MIN;
  }
  return keys;
}

TimeWalk::TimeWalk(Context& context, const Array& times, const Array& group_offsets, DType clock)
    : block(context, times, clock),
      context_(context),
      offsets_(context, group_offsets),
      is_float_(clock == DType::kFloat64) {}

bool TimeWalk::next() {
  const Key most = is_float_ ? kKeyOfInfinity - 1 : INT64_MAX;
  for (first += count; first >= group.stop; latest_ = is_float_ ? -most : INT64_MIN) {
    if (next_offset_ >= offsets_.size()) return false;
    group = {first, offsets_[next_offset_++]};
  }
  keys = block.from(first);
  if (!context_.ok()) return false;
  count = static_cast<Offset>(std::min(group.stop, block.stop()) - first);
  if (keys[0] >= latest_ && keys[count - 1] <= most && !falls(keys, count)) {
    latest_ = keys[count - 1];
    return true;
  }
  Offset bad = 0;
  while (keys[bad] >= latest_ && keys[bad] <= most) latest_ = keys[bad++];
  context_.fail(Status::kBadValue, first + bad);
  return false;
}

// Stepping one time or one bound at a time would mispredict a branch for most rows. So four bounds are each compared
// with the next eight times.
void TimeCursor::find(Range group, const Key* bounds, Offset count, bool passes_equal, int32_t* rows) {
  constexpr Offset kBounds = 2 * kLanes;
  constexpr Offset kTimes = 8;
  const Key bias = passes_equal ? 1 : 0;
  while (passes_equal && count > 0 && bounds[count - 1] == INT64_MAX) rows[--count] = static_cast<int32_t>(group.stop);
  auto row = static_cast<int32_t>(std::max(row_, group.start));
  Offset i = 0;
  while (i < count && row < group.stop) {
    const Key* key = block_.from(row);
    if (key == nullptr) break;
    const auto end = static_cast<int32_t>(std::min(group.stop, block_.stop()));
    while (count - i >= kBounds && end - row >= kTimes) {
      Offset passed = kTimes;
      if (key[kTimes - 1] < bounds[i] + bias) {
        // Gallop to a bound that is far away.
        while (2 * passed <= end - row && key[2 * passed - 1] < bounds[i] + bias) passed *= 2;
      } else {
        const simd::I64 low = simd::load(bounds + i) + bias;
        const simd::I64 high = simd::load(bounds + i + kLanes) + bias;
        simd::I64 below_low{};
        simd::I64 below_high{};
        simd::unroll<kTimes>([&](Offset k) {
          below_low -= simd::splat(key[k]) < low;
          below_high -= simd::splat(key[k]) < high;
        });
        const simd::I32 below = __builtin_shufflevector(simd::bits_as<simd::I32>(below_low),
                                                        simd::bits_as<simd::I32>(below_high), 0, 2, 4, 6);
        simd::store(rows + i, below + row);
        passed = below[kBounds - 1];
        if (passed < kTimes) [[likely]] {
          i += kBounds;
        } else {
          while (rows[i] < row + kTimes) ++i;
        }
      }
      key += passed;
      row += static_cast<int32_t>(passed);
    }
    while (i < count && row < end) {
      constexpr Offset kLeap = 2 * kTimes;
      const bool leaps = end - row >= kLeap && key[kLeap - 1] < bounds[i] + bias;
      const int32_t passed = leaps ? kLeap : *key < bounds[i] + bias ? 1 : 0;
      rows[i] = row;
      i += passed == 0 ? 1 : 0;
      key += passed;
      row += passed;
    }
  }
  while (i < count) rows[i++] = row;
  row_ = row;
}

}  // namespace ndwindow
