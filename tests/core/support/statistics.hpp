// The slow twin of every reducer: it looks at one window's cells, and nothing else.
#pragma once

#include <vector>

#include "rolling/statistic.hpp"
#include "support/estimate.hpp"

namespace ndwindow::test {

struct WindowCell {
  Scalar value;
  Index position = 0;  ///< What argmin and argmax call it.
  double weight = 1;
  double other = 0;  ///< That of y, or for a slope without one the place.
};

/// `input` and `result` are the dtypes of the call, which decide how accurate it has to be.
Estimate estimate_statistic(const Statistic& statistic, const std::vector<WindowCell>& cells, DType input,
                            DType result);

/// Any reducer that needs no array but x.
Reducer plain_reducer(Trial& trial);
/// Any reducer of x and y.
Reducer paired_reducer(Trial& trial);

/// All but the arrays, `missing`, the position axis and `empty`, for windows of up to `cells` cells.
Statistic choose_statistic(Trial& trial, Reducer reducer, Index cells);

}  // namespace ndwindow::test
