// The two stacks of rolling/scan/two_stacks.hpp, with their states in the caller's memory, so that a stream's next
// windows cost only the rows that enter and leave.
//
// The windows hold positions on a lattice of rows, and all of them hold the two on either side of a `split`. The older
// stack is the states of the suffixes that end at the split. Only every kSuffixPeriod-th is saved, and the rows between
// are read again. The newer stack is one state, of the positions from the split on.
#pragma once

#include "array/context.hpp"
#include "rolling/statistic.hpp"
#include "window/boundary.hpp"

namespace ndwindow {

inline constexpr Index kSuffixPeriod = 32;
/// The float64 entries that a saved state may take for each column.
inline constexpr Index kStateEntries = 7;

/// Window i holds the positions from start + i · stride up to stop + i · stride. Where the outside is missing, those
/// below 0 are left out, so that padding costs nothing however long it is.
struct StackWindows {
  Index start = 0;
  Index stop = 0;
  Index stride = 1;
  std::optional<Array> listed;  ///< In place of those three: the start and the stop of each window in turn.
};

struct SavedStacks {
  /// Row-major float64, with kStateEntries entries in a row for each column of x and for one more. Row 0 is the newer
  /// stack, and row 1 + k the suffix of 1 + k · kSuffixPeriod positions, for each that the last window holds.
  Array states;
  Index origin = 0;  ///< Position p is row origin + p · dilation of x.
  Index dilation = 1;
  Index split = 0;
  /// The position after those in the newer stack: the last stop of the call before. To have both stacks built anew,
  /// whatever `states` holds, give `split`.
  Index merged = 0;
};

/// Row i of `out` is the statistic of window i. Neither end of the windows falls, within a call or from one to the next
/// with the same stacks; every start is below `split`; every stop is above it, and at least `merged`. x and `out` have
/// two axes, and the statistic is mergeable and of one input. After a failure the stacks must be built anew.
void rolling_from_stacks(Context& context, const Array& x, const StackWindows& windows, const Outside& outside,
                         const Statistic& statistic, const SavedStacks& stacks, const Array& out);

}  // namespace ndwindow
