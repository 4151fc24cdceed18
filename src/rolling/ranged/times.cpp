#include "rolling/ranged/times.hpp"

#include <cmath>
#include <tuple>

#include "numeric/saturate.hpp"
#include "rolling/ranged/time_keys.hpp"

namespace ndwindow {
namespace {

/// How far a window reaches from its row's time, backwards or forwards.
class Reach {
 public:
  Reach(const TimeSpec& spec, DType clock, bool is_forward)
      : real_(spec.span.get<double>()),
        whole_(spec.span.get<uint64_t>()),
        holds_edge_(is_forward ? spec.holds_end : spec.holds_start),
        is_forward_(is_forward),
        is_float_(clock == DType::kFloat64) {
    bool is_whole = whole_ % 2 == 0 || !spec.is_centered;
    if (spec.is_centered) {
      real_ /= 2;
      whole_ /= 2;
    }
    if (spec.span.dtype == DType::kFloat64) {
      is_whole = real_ == std::floor(real_) && real_ < 0x1p64;
      whole_ = saturate<uint64_t>(std::floor(real_));
    }
    if (is_whole && !holds_edge_ && whole_ > 0) --whole_;
  }

  /// The furthest key in the window of each of the rising `keys`, which is at least that key itself.
  [[gnu::noinline]] void bounds_of(const Key* keys, Offset count, Key* bounds) const {
    if (is_float_) {
      const simd::F64 shift = simd::splat(is_forward_ ? real_ : -real_);
      const simd::I64 inward = simd::splat<Key>(holds_edge_ ? 0 : is_forward_ ? -1 : 1);
      const auto shift_all = [&](auto flip) {
        for (Offset i = 0; i < count; i += simd::kLanes<Key>) {
          const simd::I64 key = simd::load(keys + i);
          const simd::I64 bound = flip(simd::bits_as<simd::I64>(simd::bits_as<simd::F64>(flip(key)) + shift));
          simd::store(bounds + i, bound + simd::keep(bound != key, inward));
        }
      };
      // Then no time and no edge is negative, and each is its own key.
      if (keys[0] > std::bit_cast<Key>(real_ + 0.0)) return shift_all([](simd::I64 bits) { return bits; });
      return shift_all([](simd::I64 bits) { return flip_negatives(bits); });
    }
    // Inverting the bits of a key mirrors the axis of time.
    const Key mirror = is_forward_ ? 0 : -1;
    for (Offset i = 0; i < count; ++i) {
      const Key key = keys[i] ^ mirror;
      const auto bound = static_cast<Key>(static_cast<uint64_t>(key) + whole_);
      bounds[i] = (bound < key ? INT64_MAX : bound) ^ mirror;
    }
  }

 private:
  double real_;
  uint64_t whole_;  ///< The greatest distance between integer times that is within reach.
  bool holds_edge_;
  bool is_forward_;
  bool is_float_;
};

}  // namespace

void time_ranges(Context& context, const Array& times, const Array& group_offsets, const TimeSpec& spec,
                 const Array& starts, const Array& stops) {
  if (times.shape[0] > INT32_MAX) return context.fail(Status::kTooLarge);
  const DType clock = clock_of(times.dtype);
  const Reach back(spec, clock, false);
  const Reach ahead(spec, clock, true);
  const bool holds_now =
      spec.span.get<double>() > 0 ? spec.holds_end || spec.is_centered : spec.holds_end && spec.holds_start;
  TimeWalk walk(context, times, group_offsets);
  TimeCursor oldest(context, times, clock);
  TimeCursor newest(context, times, clock);
  const Offset capacity = walk.block.capacity();
  Buffer bound_buffer;
  Buffer row_buffer;
  auto* bounds = bound_buffer.get<Key>(context, capacity);
  auto* rows = row_buffer.get<int32_t>(context, Index{2} * capacity);
  for (Index written = 0; walk.next();) {
    const Offset count = walk.count;
    int32_t* first_rows = rows + (walk.first - written);
    int32_t* stop_rows = first_rows + capacity;
    back.bounds_of(walk.keys, count, bounds);
    oldest.find(walk.group, bounds, count, false, first_rows);
    if (spec.is_centered && holds_now) {
      ahead.bounds_of(walk.keys, count, bounds);
      newest.find(walk.group, bounds, count, true, stop_rows);
    } else if (spec.holds_later_ties || !holds_now) {
      newest.find(walk.group, walk.keys, count, holds_now, stop_rows);
    } else {
      using Rows = simd::Vec<uint32_t>;
      Rows next = Rows{1, 2, 3, 4} + static_cast<uint32_t>(walk.first);
      for (Offset i = 0; i < count; i += simd::kLanes<uint32_t>, next += simd::kLanes<uint32_t>)
        simd::store(stop_rows + i, next);
    }
    const Index done = walk.first + count;
    if (done < walk.block.stop()) continue;
    write(context, starts.rows(written, done - written), DType::kInt32, rows);
    write(context, stops.rows(written, done - written), DType::kInt32, rows + capacity);
    written = done;
  }
}

TimeExtent time_extent(Context& context, const Array& times, const Array& group_offsets) {
  if (times.shape[0] > INT32_MAX) context.fail(Status::kTooLarge);
  TimeExtent extent;
  Key earliest = INT64_MAX;
  Key latest = INT64_MIN;
  for (TimeWalk walk(context, times, group_offsets); walk.next();) {
    const Offset last = walk.count - 1;
    if (walk.keys[0] <= earliest) std::tie(earliest, extent.earliest) = std::pair(walk.keys[0], walk.first);
    if (walk.keys[last] >= latest) std::tie(latest, extent.latest) = std::pair(walk.keys[last], walk.first + last);
  }
  return extent;
}

void bucket_ranges(Context& context, const Array& times, const Array& group_offsets, const Array& edges, bool holds_end,
                   const Array& starts, const Array& stops) {
  ListReader<Index> offsets(context, group_offsets);
  ListWriter<int32_t> start_list(context, starts);
  ListWriter<int32_t> stop_list(context, stops);
  KeyBlock edge_block(context, edges, edges.dtype);
  TimeCursor cursor(context, times, edges.dtype);
  Buffer row_buffer;
  auto* rows = row_buffer.get<int32_t>(context, edge_block.capacity());
  for (Index group = 0; group + 1 < offsets.size(); ++group) {
    const Range members{offsets[group], offsets[group + 1]};
    for (Index edge = 0; edge < edges.shape[0];) {
      const Key* bounds = edge_block.from(edge);
      if (!context.ok()) return;
      const auto count = static_cast<Offset>(edge_block.stop() - edge);
      cursor.find(members, bounds, count, holds_end, rows);
      for (Offset i = 0; i < count; ++i, ++edge) {
        if (edge + 1 < edges.shape[0]) start_list.push(rows[i]);
        if (edge > 0) stop_list.push(rows[i]);
      }
    }
  }
}

}  // namespace ndwindow
