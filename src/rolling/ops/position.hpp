// argmin and argmax.
#pragma once

#include "rolling/ops/extreme.hpp"

namespace ndwindow {

/// The position of the first extreme, counted from the window's first cell.
struct PositionOp : Counting {
  struct State {
    Count count;
    Vec best, position, length;
  };
  static constexpr bool kIsOrdered = true;
  ExtremeOp extreme;

  explicit PositionOp(const Statistic& statistic) : Counting(statistic), extreme(statistic) {}

  /// `best` is NaN while there is no value.
  State lift(const double* cell) const {
    const Vec value = load(cell);
    return {simd::is_number(value), extreme.signed_as_wanted(value), Vec{}, simd::splat(1.0)};
  }
  static State merge(State a, State b) {
    const Count later_wins = (b.best > a.best) | ~simd::is_number(a.best);
    return {a.count + b.count, simd::select(later_wins, b.best, a.best),
            simd::select(later_wins, a.length + b.position, a.position), a.length + b.length};
  }
  void finish(double* result, State window) const { store_if_enough(result, as_double(window.count), window.position); }
};

}  // namespace ndwindow
