// 64-bit integers that float64 would round, as their exact distances to a pivot. A reducer that ignores a common offset
// gives the same result for those.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Whether the int64 or uint64 `x` has a value beyond ±2^53.
bool exceeds_float64(Context& context, const Array& x);

/// Fills the float64 `distances` with the int64 or uint64 `x` less the pivot of its series, and with NaN where x is
/// `missing`. A series is the first `series_rank` axes, or within them the rows of one group. Its pivot is near its
/// middle, or 0 if its values lie more than 2^53 apart. Gives the pivot of the last series.
double distances_to_pivots(Context& context, const Array& x, int series_rank, const std::optional<Array>& group_offsets,
                           const std::optional<Scalar>& missing, const Array& distances);

}  // namespace ndwindow
