// Minimum and maximum.
#pragma once

#include "rolling/ops/counting.hpp"

namespace ndwindow {

/// The maximum, or the minimum as the negated maximum of the negated values.
struct ExtremeOp : Counting {
  struct State {
    Count count;
    Vec best;
  };
  Count sign;

  explicit ExtremeOp(const Statistic& statistic) : Counting(statistic) {
    const bool negates = statistic.reducer == Reducer::kMin || statistic.reducer == Reducer::kArgMin;
    sign = simd::bits_as<Count>(simd::splat(negates ? -0.0 : 0.0));
  }

  Vec signed_as_wanted(Vec value) const { return simd::bits_as<Vec>(simd::bits_as<Count>(value) ^ sign); }
  State add(State state, const double* cell) const {
    const Vec value = load(cell);
    return {state.count + simd::is_number(value), simd::max(state.best, signed_as_wanted(value))};
  }
  State lift(const double* cell) const { return add({Count{}, simd::splat(-kInfinity)}, cell); }
  static State merge(State a, State b) { return {a.count + b.count, simd::max(a.best, b.best)}; }
  void finish(double* result, State window) const {
    store_if_enough(result, as_double(window.count), signed_as_wanted(window.best));
  }
};

}  // namespace ndwindow
