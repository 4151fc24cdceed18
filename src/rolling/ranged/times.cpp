#include "rolling/ranged/times.hpp"

#include <cmath>
#include <tuple>

#include "array/saturate.hpp"
#include "rolling/ranged/time_keys.hpp"

namespace ndwindow {
namespace {

/// How far a window reaches from its row's time, backwards or forwards.
class Reach {
 public:
  Reach(const TimeSpec& spec, DType clock, bool is_forward)
      : real_(spec.span.get<double>()),
        whole_(spec.span.get<uint64_t>()),
        rounding_(spec.rounding),
        most_slack_(real_ == std::floor(real_) ? kMostSlackOfWhole : kInfinity),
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
      const simd::F64 length = simd::splat(real_);
      const simd::F64 most_slack = simd::splat(most_slack_);
      const double slack_sign = holds_edge_ == is_forward_ ? 1 : -1;
      const simd::I64 inward = simd::splat<Key>(holds_edge_ ? 0 : is_forward_ ? -1 : 1);
      const auto shift_all = [&](auto flip) {
        for (Offset i = 0; i < count; i += simd::kLanes<Key>) {
          const simd::I64 key = simd::load(keys + i);
          const auto time = simd::bits_as<simd::F64>(flip(key));
          const simd::F64 edge = time + shift;
          const simd::F64 magnitude = simd::max(simd::max(simd::abs(time), simd::abs(edge)), length);
          const simd::F64 limit = edge + simd::min(most_slack, magnitude * rounding_) * slack_sign;
          const simd::I64 bound =
              flip(simd::bits_as<simd::I64>(is_forward_ ? simd::max(limit, time) : simd::min(limit, time)));
          simd::store(bounds + i, bound + simd::keep(bound != key, inward));
        }
      };
      // Then no time and no edge is negative, and each is its own key.
      if (keys[0] > std::bit_cast<Key>(2 * real_ + 0.0)) return shift_all([](simd::I64 bits) { return bits; });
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
  double rounding_;
  double most_slack_;
  bool holds_edge_;
  bool is_forward_;
  bool is_float_;
};

}  // namespace

void check_times(Context& context, const Array& times, const Array& group_offsets) {
  TimeWalk walk(context, times, group_offsets, clock_of(times.dtype));
  for (bool goes_on = true; goes_on;) goes_on = walk.next();
}

void time_ranges(Context& context, const Array& times, const Array& group_offsets, const TimeSpec& spec,
                 const Array& starts, const Array& stops) {
  if (times.shape[0] > INT32_MAX) return context.fail(Status::kTooLarge);
  const DType clock = clock_of(times.dtype);
  const Reach back(spec, clock, false);
  const Reach ahead(spec, clock, true);
  const bool holds_now =
      spec.span.get<double>() > 0 ? spec.holds_end || spec.is_centered : spec.holds_end && spec.holds_start;
  // The times within rounding of a row's own are its ties: this reaches the last of them, or the first.
  const Reach ties({.holds_start = true, .holds_end = true, .rounding = spec.rounding}, clock, holds_now);
  TimeWalk walk(context, times, group_offsets, clock);
  KeyBlock behind(context, times, clock);
  KeyBlock beyond(context, times, clock);
  TimeCursor oldest(behind);
  TimeCursor newest(beyond);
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
      ties.bounds_of(walk.keys, count, bounds);
      newest.find(walk.group, bounds, count, holds_now, stop_rows);
      // Both ends of a span that is itself within rounding may take the same times.
      for (Offset i = 0; i < count && !holds_now; ++i) stop_rows[i] = std::max(stop_rows[i], first_rows[i]);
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
  const DType clock = clock_of(times.dtype);
  KeyBlock block(context, times, clock);
  ListReader<Index> offsets(context, group_offsets);
  const auto key_at = [&](Index row) {
    const Key* key = block.from(row);
    return key == nullptr ? 0 : *key;
  };
  TimeExtent extent;
  Key earliest = INT64_MAX;
  Key latest = INT64_MIN;
  bool is_faulty = false;
  for (Index group = 0; group + 1 < offsets.size() && context.ok(); ++group) {
    const Range members{offsets[group], offsets[group + 1]};
    if (members.empty()) continue;
    const Key first = key_at(members.start);
    const Key last = key_at(members.stop - 1);
    is_faulty |= last < first || (clock == DType::kFloat64 && (first <= -kKeyOfInfinity || last >= kKeyOfInfinity));
    if (first <= earliest) std::tie(earliest, extent.earliest) = std::pair(first, members.start);
    if (last >= latest) std::tie(latest, extent.latest) = std::pair(last, members.stop - 1);
  }
  if (is_faulty) check_times(context, times, group_offsets);
  return extent;
}

void find_times(Context& context, const Array& times, const Array& group_offsets, const Array& bounds,
                const std::optional<Array>& bound_offsets, bool passes_equal, const Array& rows) {
  // Converting to the bounds' dtype saturates, which could hide a fall.
  if (bounds.dtype != clock_of(times.dtype)) check_times(context, times, group_offsets);
  ListReader<Index> offsets(context, group_offsets);
  ListReader<Index> owned(context, bound_offsets ? *bound_offsets : group_offsets);
  ListWriter<int32_t> row_list(context, rows);
  KeyBlock bound_block(context, bounds, bounds.dtype);
  TimeWalk walk(context, times, group_offsets, bounds.dtype);
  TimeCursor cursor(walk.block);
  Buffer row_buffer;
  auto* found = row_buffer.get<int32_t>(context, bound_block.capacity());
  for (Index group = 0; group + 1 < offsets.size(); ++group) {
    const Index group_stop = offsets[group + 1];
    Range stretch{offsets[group], offsets[group]};
    Range left = bound_offsets ? Range{owned[group], owned[group + 1]} : Range{0, bounds.shape[0]};
    while (!left.empty() || stretch.stop < group_stop) {
      if (stretch.stop < group_stop && walk.next()) stretch = {walk.first, walk.first + walk.count};
      const bool is_last = stretch.stop == group_stop;
      // The bounds that fall within this stretch; in the group's last, all that are left.
      for (Offset count = 1; !left.empty() && count > 0; left.start += count) {
        const Key* keys = bound_block.from(left.start);
        if (!context.ok()) return;
        const Key* end = keys + (std::min(bound_block.stop(), left.stop) - left.start);
        const auto is_within = [&](Key bound) {
          return passes_equal ? bound < walk.keys[walk.count - 1] : bound <= walk.keys[walk.count - 1];
        };
        count = (is_last ? end : std::partition_point(keys, end, is_within)) - keys;
        cursor.find(stretch, keys, count, passes_equal, found);
        for (Offset i = 0; i < count; ++i) row_list.push(found[i]);
      }
      if (!context.ok()) return;
    }
  }
}

void find_sessions(Context& context, const Array& times, const Array& group_offsets, const Scalar& gap, double rounding,
                   const Array& first_rows, const Array& session_offsets) {
  const DType clock = clock_of(times.dtype);
  const Reach ahead({.span = gap, .rounding = rounding}, clock, true);
  ListReader<Index> offsets(context, group_offsets);
  ListWriter<int32_t> row_list(context, first_rows);
  ListWriter<int32_t> offset_list(context, session_offsets);
  TimeWalk walk(context, times, group_offsets, clock);
  Buffer bound_buffer;
  Buffer row_buffer;
  // Before the bound of each row of a stretch comes that of the row before it.
  auto* bounds = bound_buffer.get<Key>(context, Index{walk.block.capacity()} + 1);
  auto* found = row_buffer.get<int32_t>(context, walk.block.capacity());
  const auto start_groups_up_to = [&](Index row) {
    while (offset_list.size() < offsets.size() && offsets[offset_list.size()] <= row) {
      offset_list.push(static_cast<int32_t>(row_list.size()));
    }
  };
  while (walk.next()) {
    start_groups_up_to(walk.first);
    const Key* keys = walk.keys;
    const auto first = static_cast<int32_t>(walk.first);
    const Offset rows = walk.count;
    ahead.bounds_of(keys, rows, bounds + 1);
    found[0] = first;
    Offset count = walk.first == walk.group.start || keys[0] > bounds[0] ? 1 : 0;
    for (Offset i = 1; i < rows; ++i) {
      found[count] = first + static_cast<int32_t>(i);
      count += keys[i] > bounds[i] ? 1 : 0;
    }
    bounds[0] = bounds[rows];
    for (Offset i = 0; i < count; ++i) row_list.push(found[i]);
  }
  start_groups_up_to(times.shape[0]);
  row_list.push(static_cast<int32_t>(times.shape[0]));
}

}  // namespace ndwindow
