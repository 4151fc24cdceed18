#include "rolling/ranged/times.hpp"

#include <cmath>

#include "array/list.hpp"
#include "numeric/saturate.hpp"

namespace ndwindow {
namespace {

struct FloatClock {
  using Time = double;
  double span;
  bool holds_start;

  explicit FloatClock(const TimeSpec& spec) : span(spec.span.get<double>()), holds_start(spec.holds_start) {}
  static bool is_valid(double time) { return std::isfinite(time); }
  bool has_expired(double time, double now) const {
    // A span too short to change `now` when subtracted still holds it.
    if (time == now) return span == 0 && !holds_start;
    return holds_start ? time < now - span : time <= now - span;
  }
};

/// Nanoseconds since 1970 need all 64 bits.
template <class T>
struct IntegerClock {
  using Time = T;
  uint64_t span;
  bool holds_start;

  explicit IntegerClock(const TimeSpec& spec) : span(spec.span.get<uint64_t>()), holds_start(spec.holds_start) {
    const auto real = spec.span.get<double>();
    if (real == std::floor(real) && real < 0x1p64) return;
    span = saturate<uint64_t>(std::floor(real));
    holds_start = true;
  }
  static bool is_valid(T /*time*/) { return true; }
  bool has_expired(T time, T now) const {
    const uint64_t age = static_cast<uint64_t>(now) - static_cast<uint64_t>(time);
    return holds_start ? age > span : age >= span;
  }
};

template <class Clock>
void list_ranges(Context& context, const Array& times, const Array& group_offsets, const TimeSpec& spec,
                 ListWriter<int32_t>& starts, ListWriter<int32_t>& stops) {
  using Time = typename Clock::Time;
  const Clock clock(spec);
  ListReader<Index> groups(context, group_offsets);
  ListReader<Time> current(context, times);
  ListReader<Time> oldest(context, times);
  for (Index group = 0; group + 1 < groups.size() && context.ok(); ++group) {
    Index start = groups[group];
    const Index end = groups[group + 1];
    // Rows of one time come as a run from `row` to `ties_end`.
    for (Index row = start; row < end && context.ok();) {
      const Time now = current[row];
      if (!Clock::is_valid(now)) return context.fail(Status::kBadValue, row);
      Index ties_end = row + 1;
      while (ties_end < end && current[ties_end] == now) ++ties_end;
      if (ties_end < end && current[ties_end] < now) return context.fail(Status::kBadValue, ties_end);
      while (start < row && clock.has_expired(oldest[start], now)) ++start;
      const bool holds_now = spec.holds_end && !clock.has_expired(now, now);
      for (const Index first_tie = row; row < ties_end; ++row) {
        const Index last_tie = spec.holds_later_ties ? ties_end : row + 1;
        starts.push(static_cast<int32_t>(start));
        stops.push(static_cast<int32_t>(holds_now ? last_tie : first_tie));
      }
    }
  }
}

}  // namespace

void time_ranges(Context& context, const Array& times, const Array& group_offsets, const TimeSpec& spec,
                 const Array& starts, const Array& stops) {
  if (times.shape[0] > INT32_MAX) return context.fail(Status::kTooLarge);
  ListWriter<int32_t> start_list(context, starts);
  ListWriter<int32_t> stop_list(context, stops);
  auto* list = list_ranges<FloatClock>;
  if (times.dtype == DType::kInt64) list = list_ranges<IntegerClock<int64_t>>;
  if (times.dtype == DType::kUint64) list = list_ranges<IntegerClock<uint64_t>>;
  list(context, times, group_offsets, spec, start_list, stop_list);
}

}  // namespace ndwindow
