// Sum and count.
#pragma once

#include "rolling/ops/counting.hpp"

namespace ndwindow {

/// The sum; for kCount the number of values; and for kMean their quotient, which suits values whose sums are exact.
struct SumOp : Counting {
  struct State {
    Count count;
    Vec sum;
  };
  Reducer reducer;

  explicit SumOp(const Statistic& statistic) : Counting(statistic), reducer(statistic.reducer) {}

  State lift(const double* cell) const {
    const Vec value = load(cell);
    return {simd::is_number(value), simd::keep(simd::is_number(value), value)};
  }
  static State merge(State a, State b) { return {a.count + b.count, a.sum + b.sum}; }
  void finish(double* result, State window) const {
    const Vec count = as_double(window.count);
    if (reducer == Reducer::kCount) return store(result, count);
    store_if_enough(result, count, reducer == Reducer::kMean ? window.sum / count : window.sum);
  }
};

}  // namespace ndwindow
