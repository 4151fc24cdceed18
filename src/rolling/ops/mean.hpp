// The mean.
#pragma once

#include "rolling/ops/counting.hpp"

namespace ndwindow {

/// Carries the range too, so that equal values have exactly that mean.
struct MeanOp : Counting {
  struct State {
    Count count;
    Vec sum, low, high;
  };

  explicit MeanOp(const Statistic& statistic) : Counting(statistic) {}

  State add(State state, const double* cell) const {
    const Vec value = load(cell);
    const Count valid = simd::is_number(value);
    return {state.count + valid, state.sum + simd::keep(valid, value), simd::min(state.low, value),
            simd::max(state.high, value)};
  }
  State lift(const double* cell) const {
    return add({Count{}, Vec{}, simd::splat(kInfinity), simd::splat(-kInfinity)}, cell);
  }
  static State merge(State a, State b) {
    return {a.count + b.count, a.sum + b.sum, simd::min(a.low, b.low), simd::max(a.high, b.high)};
  }
  void finish(double* result, State window) const {
    const Vec count = as_double(window.count);
    store_if_enough(result, count, simd::select(window.low == window.high, window.low, window.sum / count));
  }
};

}  // namespace ndwindow
