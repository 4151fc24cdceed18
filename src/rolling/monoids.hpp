// The statistics as Ops for slide.hpp that skip missing values and count the others. They serve every case; plain.cpp
// and dense.cpp have shortcuts.
#pragma once

#include <cfloat>

#include "rolling/slide.hpp"
#include "rolling/statistic.hpp"
#include "simd.hpp"

namespace ndwindow {

/// What the Ops share. A count is held negated, so that adding a comparison's mask counts it.
class Counting : public TwoLanes {
 public:
  using Vec = simd::F64;
  using Count = simd::Mask<double>;

  explicit Counting(double fewest) : fewest_(simd::splat(fewest)) {}
  explicit Counting(const Statistic& statistic) : Counting(static_cast<double>(statistic.min_periods)) {}

 protected:
  /// Stores the result, or NaN where there are too few values.
  void store_if_enough(double* to, Vec count, Vec result) const {
    store(to, result - simd::keep(count < fewest_, simd::splat(kNaN)));
  }
  /// Adding to the bits of 2^52 counts in units of one, which converts without an instruction that SIMD128 lacks.
  static Vec as_double(Count negated) {
    const Vec base = simd::splat(0x1p52);
    return simd::bits_as<Vec>(simd::bits_as<Count>(base) - negated) - base;
  }

 private:
  Vec fewest_;
};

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

/// n · Σ(x − mean)² from Σd and Σd², where d is the distance to any pivot. It is never negative, overflows to
/// infinity, and is NaN over an infinite value.
inline simd::F64 scaled_spread(simd::F64 count, simd::F64 sum, simd::F64 squares) {
  return simd::max(count * squares - simd::min(sum * sum, simd::splat(DBL_MAX)), simd::F64{}) + sum * 0.0;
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
  static_assert(sizeof(MomentsOp::State) <= kLargestState);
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

/// The position of the first extreme, counted from the window's first cell.
struct PositionOp : Counting {
  struct State {
    Count count;
    Vec best, position, length;
  };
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

/// Calls `use` with the Op of a statistic, for float64 values. Quantiles and dot products have none.
template <class Use>
auto with_monoid(const Statistic& statistic, Use use) {
  switch (statistic.reducer) {
    case Reducer::kMean: return use(MeanOp(statistic));
    case Reducer::kVar:
    case Reducer::kStd: return use(MomentsOp(statistic));
    case Reducer::kMin:
    case Reducer::kMax: return use(ExtremeOp(statistic));
    case Reducer::kArgMin:
    case Reducer::kArgMax: return use(PositionOp(statistic));
    default: return use(SumOp(statistic));
  }
}

}  // namespace ndwindow
