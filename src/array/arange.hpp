// Evenly spaced numbers.
#pragma once

#include "array/list.hpp"

namespace ndwindow {

/// Fills the 1-D `out` from `start`. As in NumPy, the spacing is the step as it survives being added to the start.
inline void arange(Context& context, double start, double step, const Array& out) {
  const double spacing = out.shape[0] > 1 ? (start + step) - start : 0;
  ListWriter<double> writer(context, out);
  for (Index i = 0; i < out.shape[0] && context.ok(); ++i) writer.push(start + static_cast<double>(i) * spacing);
}

}  // namespace ndwindow
