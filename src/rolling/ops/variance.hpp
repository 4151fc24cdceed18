// Variance and standard deviation.
#pragma once

#include <cfloat>

#include "rolling/ops/counting.hpp"

namespace ndwindow {

/// n · Σ(x − mean)² from Σd and Σd², where d is the distance to any pivot. It is never negative, overflows to
/// infinity, and is NaN over an infinite value.
inline simd::F64 scaled_spread(simd::F64 count, simd::F64 sum, simd::F64 squares) {
  const simd::F64 nan_if_infinite = sum * 0.0;
  return simd::max(count * squares - simd::min(sum * sum, simd::splat(DBL_MAX)), simd::F64{}) + nan_if_infinite;
}

/// What the Ops of variance and standard deviation share.
class Spreading : public Counting {
 public:
  explicit Spreading(const Statistic& statistic)
      : Counting(std::max(static_cast<double>(statistic.min_periods), std::floor(statistic.ddof) + 1)),
        ddof_(simd::splat(statistic.ddof)),
        takes_root_(statistic.reducer == Reducer::kStd) {}

 protected:
  void store_spread(double* to, Vec count, Vec sum, Vec squares) const {
    const Vec variance = scaled_spread(count, sum, squares) / (count * (count - ddof_));
    store_if_enough(to, count, takes_root_ ? simd::sqrt(variance) : variance);
  }

 private:
  Vec ddof_;
  bool takes_root_;
};

/// Variance and standard deviation from the distances to a pivot that lies among the values, so that cancellation is
/// bounded by the window's size and not by the data's offset.
struct MomentsOp : Spreading {
  struct State {
    Vec count, pivot, sum, squares;
  };

  using Spreading::Spreading;

  State add(State state, const double* cell) const {
    const Vec value = load(cell);
    const Count valid = simd::is_number(value);
    // While the count is 0 so is the pivot, and the first value can be added to it.
    const Vec pivot = state.pivot + simd::keep(valid & (state.count == 0), value);
    const Vec distance = simd::keep(valid, value - pivot);
    return {state.count + simd::keep(valid, simd::splat(1.0)), pivot, state.sum + distance,
            state.squares + distance * distance};
  }
  State lift(const double* cell) const { return add(State{}, cell); }
  static State merge(State a, State b) {
    const Vec pivot = a.pivot + simd::keep(a.count == 0, b.pivot);
    b = moved(b, pivot);
    return {a.count + b.count, pivot, a.sum + b.sum, a.squares + b.squares};
  }
  /// Moves the pivot to the mean. After an outlier as pivot, the error would else grow with the square of the size.
  static State settle(State state) {
    return moved(state, state.pivot + state.sum / simd::max(state.count, simd::splat(1.0)));
  }
  void finish(double* result, State window) const { store_spread(result, window.count, window.sum, window.squares); }

 private:
  static State moved(State state, Vec pivot) {
    const Vec shift = simd::keep(state.count != 0, state.pivot - pivot);
    const Vec sum = state.sum + state.count * shift;
    return {state.count, pivot, sum, state.squares + shift * (state.sum + sum)};
  }
};

/// The most by which Σd² may exceed Σ(x − mean)². The relative error is that factor · size · 2^-53, which must stay
/// below size · 1e-12. With a value of the window as the pivot, the factor is at most the window's size.
inline constexpr Index kMostCancellation = 8192;

/// MomentsOp with one pivot for both scans, wherever the cell that all windows of a block share has a value.
struct AnchoredMomentsOp : Spreading {
  struct State {
    Count count;
    Vec sum, squares;
  };
  const Statistic* statistic;
  bool* cancelled;  ///< If not null, it is set where a result has more than kMostCancellation.
  Vec pivot{};

  AnchoredMomentsOp(const Statistic& given, bool* flag) : Spreading(given), statistic(&given), cancelled(flag) {}

  bool anchor(const double* cell) { return !simd::any(~simd::is_number(pivot = load(cell))); }
  MomentsOp general() const {
    MomentsOp op(*statistic);
    op.gap = gap;
    return op;
  }
  State lift(const double* cell) const {
    const Vec value = load(cell);
    const Vec distance = simd::keep(simd::is_number(value), value - pivot);
    return {simd::is_number(value), distance, distance * distance};
  }
  static State merge(State a, State b) { return {a.count + b.count, a.sum + b.sum, a.squares + b.squares}; }
  void finish(double* result, State window) const {
    const Vec count = as_double(window.count);
    store_spread(result, count, window.sum, window.squares);
    constexpr double kShare = 1 - 1.0 / kMostCancellation;
    if (cancelled != nullptr && simd::any(window.sum * window.sum > kShare * count * window.squares)) *cancelled = true;
  }
};

}  // namespace ndwindow
