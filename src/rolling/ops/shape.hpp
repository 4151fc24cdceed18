// Skewness and excess kurtosis, corrected for bias as in pandas.
#pragma once

#include "rolling/ops/counting.hpp"

namespace ndwindow {

/// Σd, Σd², Σd³ and Σd⁴, where d is a value's distance to a pivot.
struct PowerSums {
  simd::F64 first, second, third, fourth;

  static PowerSums of(simd::F64 distance) {
    const simd::F64 square = distance * distance;
    return {distance, square, square * distance, square * square};
  }
  PowerSums operator+(const PowerSums& other) const {
    return {first + other.first, second + other.second, third + other.third, fourth + other.fourth};
  }
  /// The sums of `count` distances after `shift` is added to each, by the binomial theorem.
  [[gnu::always_inline]] PowerSums shifted(simd::F64 count, simd::F64 shift) const {
    const simd::F64 all = count * shift;
    return {first + all, second + shift * (2.0 * first + all),
            third + shift * (3.0 * second + shift * (3.0 * first + all)),
            fourth + shift * (4.0 * third + shift * (6.0 * second + shift * (4.0 * first + all)))};
  }
};

// Both take the sums of distances to the mean. Equal values give 0 / 0, and an infinity ∞ − ∞.
inline simd::F64 skewness(simd::F64 count, const PowerSums& central) {
  return count * central.third * simd::sqrt((count - 1.0) * central.second) /
         ((count - 2.0) * central.second * central.second);
}
inline simd::F64 kurtosis(simd::F64 count, const PowerSums& central) {
  const simd::F64 squared = central.second * central.second;
  return (count - 1.0) * (count * (count + 1.0) * central.fourth - 3.0 * (count - 1.0) * squared) /
         ((count - 2.0) * (count - 3.0) * squared);
}

/// The fewest values that have a skewness or a kurtosis, whichever the statistic is, and satisfy its `min_periods`.
inline Index fewest_for_shape(const Statistic& statistic) {
  return std::max<Index>(statistic.min_periods, traits_of(statistic.reducer).powers.highest);
}

/// The pivot lies among the values, so that cancellation is bounded by the window's size and not by the data's offset.
/// Everything is inlined, as a state of this size that leaves the registers is copied by a call.
struct ShapeOp : Counting {
  struct State {
    Vec count, pivot;
    PowerSums sums;
  };
  bool is_kurtosis;

  explicit ShapeOp(const Statistic& statistic)
      : Counting(static_cast<double>(fewest_for_shape(statistic))), is_kurtosis(statistic.reducer == Reducer::kKurt) {}

  [[gnu::always_inline]] State add(const State& state, const double* cell) const {
    const Vec value = load(cell);
    const Count valid = simd::is_number(value);
    const Vec pivot = simd::select(valid & (state.count == 0), value, state.pivot);
    return {state.count + simd::keep(valid, simd::splat(1.0)), pivot,
            state.sums + PowerSums::of(simd::keep(valid, value - pivot))};
  }
  [[gnu::always_inline]] State lift(const double* cell) const { return add(State{}, cell); }
  [[gnu::always_inline]] static State merge(const State& a, const State& b) {
    const Vec pivot = simd::select(a.count == 0, b.pivot, a.pivot);
    return {a.count + b.count, pivot, a.sums + moved(b, pivot).sums};
  }
  /// Moves the pivot to the mean.
  [[gnu::always_inline]] static State settle(State state) {
    return moved(state, state.pivot + state.sums.first / simd::max(state.count, simd::splat(1.0)));
  }
  [[gnu::always_inline]] void finish(double* result, State window) const {
    const PowerSums central = window.sums.shifted(window.count, -window.sums.first / window.count);
    store_if_enough(result, window.count,
                    is_kurtosis ? kurtosis(window.count, central) : skewness(window.count, central));
  }

 private:
  [[gnu::always_inline]] static State moved(const State& state, Vec pivot) {
    return {state.count, pivot, state.sums.shifted(state.count, simd::keep(state.count != 0, state.pivot - pivot))};
  }
};

}  // namespace ndwindow
