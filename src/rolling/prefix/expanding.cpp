// Any Op can be carried down a series. Sums and moments have states of their own here, which make up for rounding
// errors and change their scale on the way, since the rows behind them cannot be done again.
#include "rolling/prefix/expanding.hpp"

#include "rolling/ops/exact.hpp"
#include "rolling/ops/with_op.hpp"
#include "rolling/order/order.hpp"
#include "rolling/prefix/carried.hpp"
#include "rolling/prefix/deviations.hpp"
#include "rolling/prefix/series.hpp"
#include "rolling/prefix/sum_of_products.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// Counts the values of one series, and holds the result that a missing row repeats.
class Tally {
 protected:
  /// A result needs `needed` values, whatever `min_periods` says.
  explicit Tally(const Statistic& statistic, double needed = 1)
      : reducer_(statistic.reducer), fewest_(std::max(static_cast<double>(statistic.min_periods), needed)) {}

  /// Calls `add(i)` for the rows below `stop` that have a value, which gives their results. It has been counted.
  template <class Add>
  [[gnu::always_inline]] void tally(const Stretch& rows, Offset stop, Add add) {
    const double* x = rows.x;
    double* out = rows.out;
    for (Offset i = 0; i < stop; ++i) {
      if (!std::isnan(x[i])) {
        count_ += 1;
        const double result = add(i);
        if (count_ >= fewest_) result_ = result;
      }
      out[i] = result_;
    }
  }

  Reducer reducer_;
  double fewest_;
  double count_ = 0;
  double result_ = kNaN;
};

/// Minimum and maximum.
class Extreme : Tally {
 public:
  explicit Extreme(const Statistic& statistic) : Tally(statistic), sign_(reducer_ == Reducer::kMin ? -1 : 1) {}

  void scan(Stretch rows) {
    // Once there are enough values they need no more counting.
    while (rows.count > 0) {
      Offset some = rows.count - rows.count % 2;
      if (count_ >= fewest_ && some > 0) {
        follow(rows.x, some, rows.out);
      } else {
        some = std::min(rows.count, kCountedBlock);
        tally(rows, some, [&, x = rows.x](Offset i) { return (best_ = std::max(best_, x[i] * sign_)) * sign_; });
      }
      rows.x += some;
      rows.out += some;
      rows.count -= some;
    }
  }

 private:
  static constexpr Offset kCountedBlock = 16;

  /// For an even count.
  void follow(const double* x, Offset count, double* out) {
    const simd::F64 lowest = simd::splat(-kInfinity);
    const simd::F64 sign = simd::splat(sign_);
    simd::F64 best = simd::splat(best_);
    for (Offset i = 0; i < count; i += 2) {
      const simd::F64 values = simd::max(lowest, simd::load(x + i) * sign);
      const simd::F64 rising = simd::max(simd::zip<double, 0>(values, values), values);
      simd::store(out + i, simd::max(best, rising) * sign);
      best = simd::max(best, simd::zip<double, 1>(rising, rising));
    }
    best_ = best[0];
    result_ = best_ * sign_;
  }

  double sign_;               ///< The least value is the greatest of those negated.
  double best_ = -kInfinity;  ///< Times `sign_`.
};

/// Sum, mean and root mean square. The rounding error of each addition is summed apart. Values are
/// multiplied by a power of two, which falls whenever the sum nears the end of the range.
template <bool kSquares>
class Summing : Tally {
 public:
  explicit Summing(const Statistic& statistic) : Tally(statistic) {}

  void scan(const Stretch& rows) {
    tally(rows, rows.count, [&, x = rows.x](Offset i) {
      const double value = x[i];
      const double total = add(value);
      if (!kSquares && reducer_ == Reducer::kSum) return total * unit_;
      if (count_ == 1) common_ = value;
      if (value == common_) return kSquares ? std::abs(value) : value;
      common_ = kNaN;
      return (kSquares ? std::sqrt(total / count_) : total / count_) * unit_;
    });
  }

 private:
  static constexpr double kMost = 0x1p1000;
  static constexpr double kStep = 0x1p-100;
  /// Squares start so high that that of the least value is a normal number.
  static constexpr double kFirstScale = kSquares ? 0x1p600 : 1;

  double term_of(double value) const { return kSquares ? (value * scale_) * (value * scale_) : value * scale_; }

  /// Gives the scaled sum.
  [[gnu::always_inline]] double add(double value) {
    double term = term_of(value);
    if (!(std::abs(sum_ + term) <= kMost)) [[unlikely]] {
      if (!std::isfinite(sum_) || !std::isfinite(value)) return sum_ += term;
      for (; std::abs(sum_ + term) > kMost; term = term_of(value)) {
        sum_ *= kSquares ? kStep * kStep : kStep;
        error_ *= kSquares ? kStep * kStep : kStep;
        scale_ *= kStep;
        unit_ /= kStep;
      }
    }
    const double sum = sum_ + term;
    error_ += error_of_sum(sum_, term, sum);
    return (sum_ = sum) + error_;
  }

  double sum_ = 0;
  double error_ = 0;
  double scale_ = kFirstScale;
  double unit_ = 1 / kFirstScale;
  double common_ = 0;  ///< What all values so far are equal to, or NaN.
};

class MeanBy : Tally {
 public:
  explicit MeanBy(const Statistic& statistic) : Tally(statistic) {}

  void scan(const Stretch& rows) {
    tally(rows, rows.count, [&, x = rows.x, y = rows.y](Offset i) {
      products_.add(x[i], y[i]);
      weights_.add(1, y[i]);
      return products_.over(weights_);
    });
  }

 private:
  SumOfProducts products_;
  SumOfProducts weights_;
};

class Variance : Tally {
 public:
  explicit Variance(const Statistic& statistic)
      : Tally(statistic, std::floor(statistic.ddof) + 1), ddof_(statistic.ddof) {}

  void scan(const Stretch& rows) {
    tally(rows, rows.count, [&, x = rows.x](Offset i) {
      const double deviation = x_.enter(x[i], count_ == 1, [](double /*factor*/) {});
      x_.squares += deviation * x_.settle(deviation, (count_ - 1) / count_);
      return unscaled_spread(x_, x_.squares / (count_ - ddof_), reducer_ == Reducer::kStd);
    });
  }

 private:
  double ddof_;
  Deviations x_;
};

/// Covariance, correlation and slope.
class Covariance : Tally {
 public:
  explicit Covariance(const Statistic& statistic)
      : Tally(statistic, statistic.reducer == Reducer::kCov ? std::floor(statistic.ddof) + 1 : 1),
        ddof_(statistic.ddof) {}

  void scan(const Stretch& rows) {
    tally(rows, rows.count, [&, x = rows.x, y = rows.y](Offset i) {
      const double kept = (count_ - 1) / count_;
      pair_.add(x[i], y[i], count_ == 1, 1, kept, kept);
      if (reducer_ == Reducer::kSlope) return pair_.slope();
      return reducer_ == Reducer::kCov ? pair_.covariance(count_ - ddof_) : pair_.correlation();
    });
  }

 private:
  double ddof_;
  PairedDeviations pair_;
};

/// Skewness and kurtosis, from central moments that are updated as in P. Pébay, "Formulas for robust, one-pass parallel
/// computation of covariances and arbitrary-order statistical moments", 2008.
class Shape : Tally {
 public:
  explicit Shape(const Statistic& statistic) : Tally(statistic, traits_of(statistic.reducer).powers.highest) {}

  void scan(const Stretch& rows) {
    tally(rows, rows.count, [&, x = rows.x](Offset i) {
      add(x[i]);
      const double n = count_;
      const double squares = x_.squares;
      if (reducer_ == Reducer::kSkew) return n * cubes_ * std::sqrt((n - 1) / squares) / ((n - 2) * squares);
      return (n - 1) * (n * (n + 1) * fourths_ / (squares * squares) - 3 * (n - 1)) / ((n - 2) * (n - 3));
    });
  }

 private:
  [[gnu::always_inline]] void add(double value) {
    const double n = count_;
    const double deviation = x_.enter(value, n == 1, [this](double factor) {
      cubes_ *= factor * factor * factor;
      fourths_ *= factor * factor * factor * factor;
    });
    const double share = 1 / n;
    const double shift = deviation * share;
    const double square = deviation * x_.settle(deviation, (n - 1) * share);
    fourths_ += shift * (shift * (square * (n * (n - 3) + 3) + 6 * x_.squares) - 4 * cubes_);
    cubes_ += shift * (square * (n - 2) - 3 * x_.squares);
    x_.squares += square;
  }

  Deviations x_;
  double cubes_ = 0;
  double fourths_ = 0;
};

/// Quantiles and ranks. A series comes whole, and is sorted once.
struct Ordering {
  const Statistic* statistic;
  Workspace* space;
  Buffer* lists;

  void scan(const Stretch& rows) const {
    auto* starts = lists->get<int32_t>(space->context, Index{2} * rows.count);
    if (starts == nullptr) return;
    int32_t* stops = starts + rows.count;
    for (Offset i = 0; i < rows.count; ++i) {
      starts[i] = 0;
      stops[i] = static_cast<int32_t>(i + 1);
    }
    reduce_ranges_in_order(*space, {starts, stops, rows.count, rows.count, 1, rows.count}, *statistic, rows.x,
                           rows.out);
  }
};

/// The state that a series starts from, for the Op of a statistic.
template <WindowOp Op>
auto state_for(const Op& op, const Statistic& statistic) {
  if constexpr (std::same_as<Op, ExtremeOp>)
    return Extreme(statistic);
  else if constexpr (std::same_as<Op, MeanOp>)
    return Summing<false>(statistic);
  else if constexpr (std::same_as<Op, MeanByOp>)
    return MeanBy(statistic);
  else if constexpr (std::same_as<Op, RmsOp>)
    return Summing<true>(statistic);
  else if constexpr (std::same_as<Op, MomentsOp>)
    return Variance(statistic);
  else if constexpr (std::same_as<Op, CovarianceOp>)
    return Covariance(statistic);
  else if constexpr (std::same_as<Op, ShapeOp>)
    return Shape(statistic);
  else
    return Carried<Op>(op, statistic);
}

}  // namespace

void expanding(Context& context, const Array& x, const std::optional<Array>& group_offsets, const Statistic& statistic,
               const Array& out) {
  Table table{x, group_offsets, statistic, out};
  table.is_exact = needs_exact(statistic, x.dtype, out.dtype, x.shape[0]);
  if (table.is_exact) return scan_series(context, table, Carried(ExactOp{statistic.reducer}, statistic));
  if (statistic.family() == Family::kOrder) {
    Workspace space(context);
    Buffer lists;
    table.needs_whole_series = true;
    return scan_series(context, table, Ordering{&statistic, &space, &lists});
  }
  // The sum shares its Op with the count, which has nothing to round.
  if (statistic.reducer == Reducer::kSum) return scan_series(context, table, Summing<false>(statistic));
  with_op(statistic, [&](const auto& op) { scan_series(context, table, state_for(op, statistic)); });
}

}  // namespace ndwindow
