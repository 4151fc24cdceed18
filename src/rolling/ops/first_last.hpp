// The first and the last value.
#pragma once

#include "rolling/ops/counting.hpp"

namespace ndwindow {

struct FirstLastOp : Counting {
  struct State {
    Count count;
    Vec value;  ///< NaN while there is none.
  };
  static constexpr bool kIsOrdered = true;
  Count takes_last;

  explicit FirstLastOp(const Statistic& statistic)
      : Counting(statistic), takes_last(Count{} - (statistic.reducer == Reducer::kLast ? 1 : 0)) {}

  State lift(const double* cell) const {
    const Vec value = load(cell);
    return {simd::is_number(value), value};
  }
  State merge(State a, State b) const {
    const Count later_wins = (takes_last & simd::is_number(b.value)) | ~simd::is_number(a.value);
    return {a.count + b.count, simd::select(later_wins, b.value, a.value)};
  }
  void finish(double* result, State window) const { store_if_enough(result, as_double(window.count), window.value); }
};

}  // namespace ndwindow
