// Windows and buckets of time, as ranges of rows. In all of this file `group_offsets` runs from 0 to the number of
// times, which is at most INT32_MAX, and no range leaves its group.
#pragma once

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

/// Fills `starts` and `stops`, group after group, with the rows between each two neighbours of the rising `edges`. A
/// bucket holds its first edge, or with `holds_end` its last. The times are compared in the dtype of the edges:
/// float64, int64 or uint64. Fails as `time_ranges` does.
void bucket_ranges(Context& context, const Array& times, const Array& group_offsets, const Array& edges, bool holds_end,
                   const Array& starts, const Array& stops);

/// Fills `order` with the rows of each group by rising time, stably, and then with all the rows whose time is NaN.
/// `kept_offsets` gets the groups' offsets without those.
void sort_times(Context& context, const Array& times, const Array& group_offsets, const Array& order,
                const Array& kept_offsets);

}  // namespace ndwindow
