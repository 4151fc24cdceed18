// Covariance, correlation and slope. The tile has a plane for each input, and where one is missing both are.
#pragma once

#include "rolling/ops/counting.hpp"

namespace ndwindow {

/// Sums of the distances of x and y to their pivots, and of their products.
struct PairSums {
  simd::F64 x, y, xx, yy, xy;

  static PairSums of(simd::F64 dx, simd::F64 dy) { return {dx, dy, dx * dx, dy * dy, dx * dy}; }
  PairSums operator+(const PairSums& other) const {
    return {x + other.x, y + other.y, xx + other.xx, yy + other.yy, xy + other.xy};
  }
  /// The sums of `count` pairs of distances after these are added to each.
  [[gnu::always_inline]] PairSums shifted(simd::F64 count, simd::F64 dx, simd::F64 dy) const {
    const simd::F64 new_x = x + count * dx;
    const simd::F64 new_y = y + count * dy;
    return {new_x, new_y, xx + dx * (x + new_x), yy + dy * (y + new_y), xy + dx * new_y + dy * x};
  }

  /// n · Σ(x − mean)(y − mean).
  simd::F64 scaled_comoment(simd::F64 count) const {
    const simd::F64 nan_if_infinite = (x + y) * 0.0;
    return count * xy - x * y + nan_if_infinite;
  }
  /// n · Σ(y − mean)². Where y is flat it is 0, as the co-moment is, which makes the slope NaN.
  simd::F64 scaled_y_spread(simd::F64 count) const { return count * yy - y * y; }
  /// Where either is flat this is 0 / 0, and over an infinity ∞ − ∞.
  simd::F64 correlation(simd::F64 count) const {
    const simd::F64 ratio = (count * xy - x * y) / simd::sqrt((count * xx - x * x) * scaled_y_spread(count));
    return simd::max(simd::min(ratio, simd::splat(1.0)), simd::splat(-1.0));
  }
  /// `divisor` is n · (n − ddof), for the covariance.
  [[gnu::always_inline]] simd::F64 result(Reducer reducer, simd::F64 count, simd::F64 divisor) const {
    if (reducer == Reducer::kCorr) return correlation(count);
    return scaled_comoment(count) / (reducer == Reducer::kSlope ? scaled_y_spread(count) : divisor);
  }
};

/// The pivots lie among the values, so that cancellation is bounded by the window's size and not by the data's offset.
/// Everything is inlined, as a state of this size that leaves the registers is copied by a call.
struct CovarianceOp : Counting {
  struct State {
    Vec count, x_pivot, y_pivot;
    PairSums sums;
  };
  double ddof;
  Reducer reducer;

  CovarianceOp(const Statistic& statistic, Offset y_plane)
      : Counting(std::max(static_cast<double>(statistic.min_periods), std::floor(statistic.ddof) + 1)),
        ddof(statistic.ddof),
        reducer(statistic.reducer) {
    plane = y_plane;
  }

  [[gnu::always_inline]] State add(const State& state, const double* cell) const {
    const Vec x = load(cell);
    const Vec y = load(cell + plane);
    const Count valid = simd::is_number(x);
    const Count is_first = valid & (state.count == 0);
    const Vec x_pivot = simd::select(is_first, x, state.x_pivot);
    const Vec y_pivot = simd::select(is_first, y, state.y_pivot);
    return {state.count + simd::keep(valid, simd::splat(1.0)), x_pivot, y_pivot,
            state.sums + PairSums::of(simd::keep(valid, x - x_pivot), simd::keep(valid, y - y_pivot))};
  }
  [[gnu::always_inline]] State lift(const double* cell) const { return add(State{}, cell); }
  [[gnu::always_inline]] static State merge(const State& a, const State& b) {
    const Vec x_pivot = simd::select(a.count == 0, b.x_pivot, a.x_pivot);
    const Vec y_pivot = simd::select(a.count == 0, b.y_pivot, a.y_pivot);
    return {a.count + b.count, x_pivot, y_pivot, a.sums + moved(b, x_pivot, y_pivot).sums};
  }
  /// Moves the pivots to the means.
  [[gnu::always_inline]] static State settle(State state) {
    const Vec count = simd::max(state.count, simd::splat(1.0));
    return moved(state, state.x_pivot + state.sums.x / count, state.y_pivot + state.sums.y / count);
  }
  [[gnu::always_inline]] void finish(double* result, State window) const {
    const Vec count = window.count;
    store_if_enough(result, count, window.sums.result(reducer, count, count * (count - ddof)));
  }

 private:
  [[gnu::always_inline]] static State moved(const State& state, Vec x_pivot, Vec y_pivot) {
    const Count has_values = state.count != 0;
    return {state.count, x_pivot, y_pivot,
            state.sums.shifted(state.count, simd::keep(has_values, state.x_pivot - x_pivot),
                               simd::keep(has_values, state.y_pivot - y_pivot))};
  }
};

}  // namespace ndwindow
