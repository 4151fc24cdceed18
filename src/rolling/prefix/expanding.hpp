// Statistics over all the rows so far.
#pragma once

#include "array/context.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// Row i of `out` is the statistic of the rows of `x` up to i in its group. `group_offsets` runs from 0 to the number
/// of rows. Any reducer is allowed but those of Family::kWeighted. Those of Family::kOrder fail with kWindowTooLarge on
/// a group of more than kMaxWindowCells rows. Positions count along axis 0.
void expanding(Context& context, const Array& x, const std::optional<Array>& group_offsets, const Statistic& statistic,
               const Array& out);

}  // namespace ndwindow
