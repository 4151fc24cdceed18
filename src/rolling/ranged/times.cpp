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
      const auto shift_all = [&](auto flip, auto magnitude_of) {
        for (Offset i = 0; i < count; i += simd::kLanes<Key>) {
          const simd::I64 key = simd::load(keys + i);
          const auto time = simd::bits_as<simd::F64>(flip(key));
          const simd::F64 edge = time + shift;
          const simd::F64 limit = edge + simd::min(most_slack, magnitude_of(time, edge) * rounding_) * slack_sign;
          const simd::I64 bound =
              flip(simd::bits_as<simd::I64>(is_forward_ ? simd::max(limit, time) : simd::min(limit, time)));
          simd::store(bounds + i, bound + simd::keep(bound != key, inward));
        }
      };
      // Then every time and edge is above the span, and is its own key.
      if (keys[0] > std::bit_cast<Key>(2 * real_ + 0.0)) {
        return shift_all([](simd::I64 bits) { return bits; }, [](simd::F64 a, simd::F64 b) { return simd::max(a, b); });
      }
      return shift_all(
          [](simd::I64 bits) { return flip_negatives(bits); },
          [&](simd::F64 a, simd::F64 b) { return simd::max(simd::max(simd::abs(a), simd::abs(b)), length); });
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

/// Answers one TimeSearch as a walk goes through the times.
class Searcher {
 public:
  Searcher(Context& context, TimeWalk& walk, const TimeSearch& search, bool passes_equal)
      : context_(context),
        walk_(walk),
        bounds_(context, search.bounds, search.bounds.dtype),
        cursor_(walk.block),
        rows_(context, search.rows),
        found_(buffer_.get<int32_t>(context, bounds_.capacity())),
        passes_equal_(passes_equal) {}

  /// Finds the bounds that fall within the walk's stretch; in a group's last, all that are left.
  [[gnu::noinline]] void search(Range stretch, bool is_last) {
    for (Offset count = 1; !left.empty() && count > 0; left.start += count) {
      const Key* keys = bounds_.from(left.start);
      if (!context_.ok()) return;
      const Key* end = keys + (std::min(bounds_.stop(), left.stop) - left.start);
      const auto is_within = [&](Key bound) {
        const Key latest = walk_.keys[walk_.count - 1];
        return passes_equal_ ? bound < latest : bound <= latest;
      };
      count = (is_last ? end : std::partition_point(keys, end, is_within)) - keys;
      cursor_.find(stretch, keys, count, passes_equal_, found_);
      for (Offset i = 0; i < count; ++i) rows_.push(found_[i]);
    }
  }

  Range left;  ///< The group's bounds that are yet to be found.

 private:
  Context& context_;
  TimeWalk& walk_;
  KeyBlock bounds_;
  TimeCursor cursor_;
  ListWriter<int32_t> rows_;
  Buffer buffer_;
  int32_t* found_;
  bool passes_equal_;
};

/// Lists `first` + i for each i below `count` whose key is above its bound. Both arrays have slack.
[[gnu::noinline]] void list_beyond(const Key* keys, const Key* bounds, Offset count, Index first,
                                   ListWriter<int32_t>& rows) {
  constexpr Offset kBits = 16;
  for (Offset i = 0; i < count; i += kBits) {
    const auto four = [&](Offset at) {
      const auto two = [&](Offset k) {
        return simd::bits_as<simd::I32>(simd::load(keys + k) > simd::load(bounds + k));
      };
      return __builtin_shufflevector(two(i + at), two(i + at + 2), 0, 2, 4, 6);
    };
    uint32_t bits = simd::top_bits(four(0), four(4), four(8), four(12));
    if (count - i < kBits) bits &= (uint32_t{1} << (count - i)) - 1;
    for (; bits != 0; bits &= bits - 1) rows.push(static_cast<int32_t>(first + i + std::countr_zero(bits)));
  }
}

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

void find_times(Context& context, const Array& times, const Array& group_offsets,
                const std::optional<Array>& bound_offsets, bool passes_equal, const TimeSearch& search,
                const std::optional<TimeSearch>& second_search) {
  // Converting to the bounds' dtype saturates, which could hide a fall.
  if (search.bounds.dtype != clock_of(times.dtype)) check_times(context, times, group_offsets);
  ListReader<Index> offsets(context, group_offsets);
  ListReader<Index> owned(context, bound_offsets ? *bound_offsets : group_offsets);
  TimeWalk walk(context, times, group_offsets, search.bounds.dtype);
  Searcher first(context, walk, search, passes_equal);
  std::optional<Searcher> second;
  if (second_search) second.emplace(context, walk, *second_search, passes_equal);
  for (Index group = 0; group + 1 < offsets.size() && context.ok(); ++group) {
    const Index group_stop = offsets[group + 1];
    Range stretch{offsets[group], offsets[group]};
    first.left = bound_offsets ? Range{owned[group], owned[group + 1]} : Range{0, search.bounds.shape[0]};
    if (second) second->left = first.left;
    do {
      if (stretch.stop < group_stop && walk.next()) stretch = {walk.first, walk.first + walk.count};
      first.search(stretch, stretch.stop == group_stop);
      if (second) second->search(stretch, stretch.stop == group_stop);
    } while (stretch.stop < group_stop && context.ok());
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
  // Before the bound of each row of a stretch comes that of the row before it.
  auto* bounds = bound_buffer.get<Key>(context, Index{walk.block.capacity()} + 1);
  const auto start_groups_up_to = [&](Index row) {
    while (offset_list.size() < offsets.size() && offsets[offset_list.size()] <= row) {
      offset_list.push(static_cast<int32_t>(row_list.size()));
    }
  };
  while (walk.next()) {
    start_groups_up_to(walk.first);
    ahead.bounds_of(walk.keys, walk.count, bounds + 1);
    const Offset opening = walk.first == walk.group.start ? 1 : 0;
    if (opening == 1) row_list.push(static_cast<int32_t>(walk.first));
    list_beyond(walk.keys + opening, bounds + opening, walk.count - opening, walk.first + opening, row_list);
    bounds[0] = bounds[walk.count];
  }
  start_groups_up_to(times.shape[0]);
  row_list.push(static_cast<int32_t>(times.shape[0]));
}

}  // namespace ndwindow
