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

  explicit Counting(Index min_periods) : too_few_(simd::bits_as<Count>(simd::splat<int64_t>(min_periods - 1))) {}

 protected:
  /// Stores the result, or NaN where there are too few values.
  void store_if_enough(double* to, Count negated, Vec result) const {
    store(to, simd::select(negated + too_few_ < 0, result, simd::splat(kNaN)));
  }
  /// Adding to the bits of 2^52 counts in units of one, which converts without an instruction that SIMD128 lacks.
  static simd::F64 as_double(simd::Mask<double> negated) {
    const simd::F64 base = simd::splat(0x1p52);
    return simd::bits_as<simd::F64>(simd::bits_as<simd::Mask<double>>(base) - negated) - base;
  }

 private:
  Count too_few_;
};

/// The sum, or for kCount the number of values.
struct SumOp : Counting {
  struct State {
    Count count;
    Vec sum;
  };
  bool counts_only;

  explicit SumOp(const Statistic& statistic)
      : Counting(statistic.min_periods), counts_only(statistic.reducer == Reducer::kCount) {}

  State lift(const double* cell) const {
    const Vec value = load(cell);
    return {simd::is_number(value), simd::keep(simd::is_number(value), value)};
  }
  static State merge(State a, State b) { return {a.count + b.count, a.sum + b.sum}; }
  void finish(double* result, State window) const {
    if (counts_only) return store(result, as_double(window.count));
    store_if_enough(result, window.count, window.sum);
  }
};

/// Carries the range too, so that equal values have exactly that mean.
struct MeanOp : Counting {
  struct State {
    Count count;
    Vec sum, low, high;
  };

  explicit MeanOp(const Statistic& statistic) : Counting(statistic.min_periods) {}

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
    store_if_enough(result, window.count,
                    simd::select(window.low == window.high, window.low, window.sum / as_double(window.count)));
  }
};

/// n · Σ(x − mean)² from Σd and Σd², where d is the distance to any pivot. It is never negative, overflows to
/// infinity, and is NaN over an infinite value.
inline simd::F64 scaled_spread(simd::F64 count, simd::F64 sum, simd::F64 squares) {
  return simd::max(count * squares - simd::min(sum * sum, simd::splat(DBL_MAX)), simd::F64{}) + sum * 0.0;
}

/// Variance and standard deviation from the distances to a pivot that lies among the values, so that cancellation is
/// bounded by the window's size and not by the data's offset.
struct MomentsOp : Counting {
  struct State {
    Vec count, pivot, sum, squares;
  };
  Vec ddof;
  Vec fewest;
  bool takes_root;

  explicit MomentsOp(const Statistic& statistic)
      : Counting(statistic.min_periods),
        ddof(simd::splat(statistic.ddof)),
        fewest(simd::splat(std::max(static_cast<double>(statistic.min_periods), std::floor(statistic.ddof) + 1))),
        takes_root(statistic.reducer == Reducer::kStd) {}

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
  void finish(double* result, State window) const {
    const Vec variance =
        scaled_spread(window.count, window.sum, window.squares) / (window.count * (window.count - ddof));
    store(result,
          simd::select(window.count >= fewest, takes_root ? simd::sqrt(variance) : variance, simd::splat(kNaN)));
  }

 private:
  static State moved(State state, Vec pivot) {
    const Vec shift = simd::keep(state.count != 0, state.pivot - pivot);
    const Vec sum = state.sum + state.count * shift;
    return {state.count, pivot, sum, state.squares + shift * (state.sum + sum)};
  }
};

/// The maximum, or the minimum as the negated maximum of the negated values.
struct ExtremeOp : Counting {
  struct State {
    Count count;
    Vec best;
  };
  Count sign;

  explicit ExtremeOp(const Statistic& statistic) : Counting(statistic.min_periods) {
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
    store_if_enough(result, window.count, signed_as_wanted(window.best));
  }
};

/// The position of the first extreme, counted from the window's first cell.
struct PositionOp : Counting {
  struct State {
    Count count;
    Vec best, position, length;
  };
  ExtremeOp extreme;

  explicit PositionOp(const Statistic& statistic) : Counting(statistic.min_periods), extreme(statistic) {}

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
  void finish(double* result, State window) const { store_if_enough(result, window.count, window.position); }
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
