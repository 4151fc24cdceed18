// These states are not the Ops of ops/: one that is carried over any number of rows has to make up for its rounding
// errors, and to change its scale on the way, since the rows behind it cannot be done again.
#include "rolling/prefix/expanding.hpp"

#include "rolling/ops/exact.hpp"
#include "rolling/order/order.hpp"
#include "rolling/prefix/deviations.hpp"
#include "rolling/prefix/series.hpp"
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

/// Count, first, last, and the extremes and their positions.
class Picking : Tally {
 public:
  explicit Picking(const Statistic& statistic)
      : Tally(statistic),
        first_position_(statistic.first_position),
        sign_(reducer_ == Reducer::kMin || reducer_ == Reducer::kArgMin ? -1 : 1),
        is_extreme_(statistic.is_extreme()),
        is_position_(statistic.is_position()) {
    if (reducer_ == Reducer::kCount) result_ = fewest_ = 0;
  }

  void scan(const Stretch& rows) {
    // An extreme that has enough values needs no more counting. Each row before that may bring one.
    Stretch rest = rows;
    while (rest.count > 0) {
      Offset some = rest.count;
      if (is_extreme_ && count_ >= fewest_ && some > 1) {
        follow_extreme(rest.x, some -= some % 2, rest.out);
      } else {
        if (is_extreme_) some = std::min(some, kCountedBlock);
        tally(rest, some,
              [&, x = rest.x, row = first_position_ + rest.first_row](Offset i) { return add(x[i], row + i); });
      }
      rest = {.x = rest.x + some, .out = rest.out + some, .count = rest.count - some};
    }
  }

 private:
  static constexpr Offset kCountedBlock = 16;

  double add(double value, Index row) {
    if (reducer_ == Reducer::kCount) return count_;
    if (reducer_ == Reducer::kLast) return value;
    if (count_ == 1 || (reducer_ != Reducer::kFirst && value * sign_ > best_)) {
      best_ = value * sign_;
      picked_ = is_position_ ? static_cast<double>(row) : value;
    }
    return picked_;
  }

  /// For an even count.
  void follow_extreme(const double* x, Offset count, double* out) {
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
    result_ = picked_ = best_ * sign_;
  }

  Index first_position_;
  double sign_;  ///< The least value is the greatest of those negated.
  bool is_extreme_;
  bool is_position_;
  double best_ = 0;  ///< Times `sign_`.
  double picked_ = 0;
};

/// Sum, mean and root mean square. The rounding error of each addition is summed apart (D. Knuth's TwoSum). Values are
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
    const double taken = sum - sum_;
    error_ += (sum_ - (sum - taken)) + (term - taken);
    return (sum_ = sum) + error_;
  }

  double sum_ = 0;
  double error_ = 0;
  double scale_ = kFirstScale;
  double unit_ = 1 / kFirstScale;
  double common_ = 0;  ///< What all values so far are equal to, or NaN.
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

class Covariance : Tally {
 public:
  explicit Covariance(const Statistic& statistic)
      : Tally(statistic, statistic.reducer == Reducer::kCov ? std::floor(statistic.ddof) + 1 : 1),
        ddof_(statistic.ddof) {}

  void scan(const Stretch& rows) {
    tally(rows, rows.count, [&, x = rows.x, y = rows.y](Offset i) {
      const double kept = (count_ - 1) / count_;
      pair_.add(x[i], y[i], count_ == 1, 1, kept, kept);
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

struct Exact {
  ExactOp op;
  ExactOp::State state{};

  void scan(const Stretch& rows) {
    const auto* cells = reinterpret_cast<const Wide*>(rows.x);
    auto* out = reinterpret_cast<Wide*>(rows.out);
    for (Offset i = 0; i < rows.count; ++i) ExactOp::finish(out + i, state = op.merge(state, ExactOp::lift(cells + i)));
  }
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

}  // namespace

void expanding(Context& context, const Array& x, const std::optional<Array>& group_offsets, const Statistic& statistic,
               const Array& out) {
  Table table{x, group_offsets, statistic, out};
  table.is_exact = needs_exact(statistic, x.dtype, out.dtype, x.shape[0]);
  if (table.is_exact) return scan_series(context, table, Exact{{statistic.reducer}});
  switch (statistic.reducer) {
    case Reducer::kCount:
    case Reducer::kMin:
    case Reducer::kMax:
    case Reducer::kArgMin:
    case Reducer::kArgMax:
    case Reducer::kFirst:
    case Reducer::kLast: return scan_series(context, table, Picking(statistic));
    case Reducer::kSum:
    case Reducer::kMean: return scan_series(context, table, Summing<false>(statistic));
    case Reducer::kRms: return scan_series(context, table, Summing<true>(statistic));
    case Reducer::kVar:
    case Reducer::kStd: return scan_series(context, table, Variance(statistic));
    case Reducer::kCov:
    case Reducer::kCorr: return scan_series(context, table, Covariance(statistic));
    case Reducer::kSkew:
    case Reducer::kKurt: return scan_series(context, table, Shape(statistic));
    case Reducer::kQuantile:
    case Reducer::kRank: {
      Workspace space(context);
      Buffer lists;
      table.needs_whole_series = true;
      return scan_series(context, table, Ordering{&statistic, &space, &lists});
    }
    case Reducer::kMad:
    case Reducer::kMode:
    case Reducer::kDot:
    case Reducer::kWeightedMean: break;
  }
  std::abort();
}

}  // namespace ndwindow
