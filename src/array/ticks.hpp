// Whole counts of a small unit of time, in a larger one.
#pragma once

#include "array/list.hpp"

namespace ndwindow {

/// out = ticks / per_unit, for 1-D arrays. Nanoseconds since 1970 are beyond a double, so whole units are split off
/// first, and stay whole.
inline void divide_ticks(Context& context, const Array& ticks, Index per_unit, const Array& out) {
  ListReader<int64_t> reader(context, ticks);
  ListWriter<double> writer(context, out);
  for (Index i = 0; i < out.shape[0] && context.ok(); ++i) {
    const int64_t count = reader[i];
    const int64_t units = count / per_unit;
    writer.push(static_cast<double>(units) + static_cast<double>(count % per_unit) / static_cast<double>(per_unit));
  }
}

}  // namespace ndwindow
