// Fixed windows that stay within groups of rows.
#pragma once

#include "rolling/statistic.hpp"
#include "window/boundary.hpp"
#include "window/geometry.hpp"

namespace ndwindow {

/// `rolling` along axis 0 with step 1, on each group as an array of its own; `out` has the shape of `x`, and the count
/// of `windows` is not read. Group g is the sorted rows from offsets[g] to offsets[g + 1], of which there is at least
/// one. Without `places` the rows are sorted already; with them, as in sorted_rows.hpp. Positions count sorted rows,
/// and the statistic's `other` is sorted either way.
void rolling_groups(Context& context, const Array& x, const Array& offsets, const std::optional<Array>& places,
                    const AxisWindows& windows, const Outside& outside, const Statistic& statistic, const Array& out);

}  // namespace ndwindow
