// Times of any dtype as int64 keys in the same order, so that one piece of code compares them all.
#pragma once

#include <bit>

#include "array/list.hpp"
#include "simd.hpp"

namespace ndwindow {

using Key = int64_t;

/// The dtype in which times are compared: nanoseconds since 1970 need all 64 bits, and the rest are float64.
inline DType clock_of(DType dtype) {
  return dtype == DType::kInt64 || dtype == DType::kUint64 ? dtype : DType::kFloat64;
}

/// Turns the bits of two float64 into their keys, and keys into bits. Neighbouring floats have neighbouring keys.
inline simd::I64 flip_negatives(simd::I64 bits) {
  const auto is_negative = simd::bits_as<simd::I64>(bits < 0);
  return (bits ^ (is_negative & INT64_MAX)) - is_negative;
}

/// Its negation is that of −∞, and the keys of NaN lie beyond the two.
inline constexpr Key kKeyOfInfinity = std::bit_cast<Key>(kInfinity);

/// Holds the keys of one block of a list of times.
class KeyBlock {
 public:
  KeyBlock(Context& context, const Array& times, DType clock) : context_(context), times_(times), clock_(clock) {}

  /// The keys from `row` up to `stop()`, which is above it; null after a failure.
  const Key* from(Index row) {
    return row >= held_.start && row < held_.stop ? keys_ + (row - held_.start) : fetch(row);
  }
  Index stop() const { return held_.stop; }
  /// The most keys in a block.
  Offset capacity() const;

 private:
  const Key* fetch(Index row);

  Context& context_;
  const Array& times_;
  DType clock_;
  Buffer buffer_;
  Key* keys_ = nullptr;
  Range held_;
};

/// Goes through the times in stretches that lie in one block and one group, and checks them. It fails with kBadValue
/// and its row on a time that is not finite, or is before the one above it in its group.
class TimeWalk {
 public:
  /// `group_offsets` runs from 0 to the number of times.
  TimeWalk(Context& context, const Array& times, const Array& group_offsets, DType clock);

  bool next();

  KeyBlock block;
  Range group;
  Index first = 0;
  Offset count = 0;
  const Key* keys = nullptr;

 private:
  Context& context_;
  ListReader<Index> offsets_;
  bool is_float_;
  Index next_offset_ = 1;
  Key latest_ = 0;
};

/// Finds where rising bounds fall among rising times.
class TimeCursor {
 public:
  explicit TimeCursor(KeyBlock& times) : block_(times) {}

  /// For each bound, gives the first row of `group` whose key is not below it, or with `passes_equal` is above it; or
  /// else the group's end. Groups come in order, and so do the bounds of one group from call to call.
  void find(Range group, const Key* bounds, Offset count, bool passes_equal, int32_t* rows);

 private:
  KeyBlock& block_;
  Index row_ = 0;
};

}  // namespace ndwindow
