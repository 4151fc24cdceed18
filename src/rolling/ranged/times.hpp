// Windows and buckets of time, as ranges of rows. In all of this file `group_offsets` runs from 0 to the number of
// times, which is at most INT32_MAX, and no range leaves its group.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Row i's window is the times from t − span to t, where t is its own.
struct TimeSpec {
  Scalar span;  ///< float64, or uint64 to be exact beyond 2^53.
  bool holds_start = false;
  bool holds_end = true;
  bool holds_later_ties = false;
  bool is_centered = false;  ///< The window is from t − span / 2 to t + span / 2 instead, with all ties.
  /// A float time lies on an edge where it is within this share of the largest magnitude among t, the edge and the
  /// span. But t never lies on the start of its own window.
  double rounding = 0;
};

/// With a whole span, a time is never taken for an edge that is further away, so whole times are compared exactly.
inline constexpr double kMostSlackOfWhole = 0.125;

/// Fills `starts` and `stops` with the rows of each window; neither list ever falls. Fails with kBadValue and its row
/// on a time that is not finite or is before the one above it in its group.
void time_ranges(Context& context, const Array& times, const Array& group_offsets, const TimeSpec& spec,
                 const Array& starts, const Array& stops);

/// The rows of the earliest and the latest time, or zeros where there is no row.
struct TimeExtent {
  Index earliest = 0;
  Index latest = 0;
};

/// It looks only at the ends of each group, and fails as `time_ranges` does if they show a fault.
TimeExtent time_extent(Context& context, const Array& times, const Array& group_offsets);

/// Fails as `time_ranges` does, and does nothing else.
void check_times(Context& context, const Array& times, const Array& group_offsets);

/// Times to look for, which never fall within a group, and the list for what is found.
struct TimeSearch {
  Array bounds;
  Array rows;
};

/// Fills each search's `rows`, group after group, with the first row of the group whose time is not below a bound, or
/// with `passes_equal` is above it; or else the group's end. `bound_offsets` says which bounds are each group's own,
/// and without it every group takes them all. The times are compared in the one dtype of the bounds: float64, int64 or
/// uint64. Two searches share one reading of them. Fails as `time_ranges` does.
void find_times(Context& context, const Array& times, const Array& group_offsets,
                const std::optional<Array>& bound_offsets, bool passes_equal, const TimeSearch& search,
                const std::optional<TimeSearch>& second_search);

/// A session starts with each group, and at each row that comes more than `gap` after the one before it. `first_rows`
/// gets the first row of each, and then the number of rows; `session_offsets` gets the first session of each group, and
/// then their number. `gap` and `rounding` are as a TimeSpec's span and rounding. Fails as `time_ranges` does.
void find_sessions(Context& context, const Array& times, const Array& group_offsets, const Scalar& gap, double rounding,
                   const Array& first_rows, const Array& session_offsets);

/// Fills `order` with the rows of each group by rising time, stably, and then with all the rows whose time is NaN.
/// `kept_offsets` gets the groups' offsets without those.
void sort_times(Context& context, const Array& times, const Array& group_offsets, const Array& order,
                const Array& kept_offsets);

}  // namespace ndwindow
