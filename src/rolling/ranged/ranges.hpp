// Statistics over windows of varying length.
#pragma once

#include "array/context.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// Row i of `out` is the statistic of the rows of `x` from starts[i] to stops[i]. Neither list ever falls, and no
/// start is above its stop. Any reducer without weights is allowed; positions count along axis 0. Windows that share
/// rows may hold up to kMaxWindowCells.
void rolling_ranges(Context& context, const Array& x, const Array& starts, const Array& stops,
                    const Statistic& statistic, const Array& out);

}  // namespace ndwindow
