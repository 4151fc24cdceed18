// Windows of time, as ranges of rows.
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
};

/// Fills `starts` and `stops` with the rows of each window; neither list ever falls. `group_offsets` runs from 0 to
/// the number of times, and no window leaves its group. Fails with kBadValue and its row on a time that is not finite
/// or is before the one above it in its group.
void time_ranges(Context& context, const Array& times, const Array& group_offsets, const TimeSpec& spec,
                 const Array& starts, const Array& stops);

}  // namespace ndwindow
