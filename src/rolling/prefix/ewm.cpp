#include "rolling/prefix/ewm.hpp"

#include <array>
#include <cfloat>

#include "rolling/prefix/deviations.hpp"
#include "rolling/prefix/series.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// How the total weight is split once a value has entered.
struct Shares {
  double fresh;  ///< The value's.
  double kept;   ///< That of all before it.
};

/// The weights of one series, in units of the newest value's, and the result that a missing row repeats.
class Weighing {
 protected:
  Weighing(const Decay& decay, const Statistic& statistic)
      : alpha_(decay.alpha),
        seed_count_(decay.seed_count),
        steady_weight_(std::min((1 - decay.alpha) / decay.alpha, DBL_MAX)),
        fewest_(std::max(decay.seed_count, static_cast<double>(statistic.min_periods))),
        forgets_(decay.alpha == 1 && !decay.aging) {}

  /// Calls `add(i, shares)` for the rows from `start` to `stop` that have a value, which gives their results.
  template <class Add>
  [[gnu::always_inline]] void weigh(const Stretch& rows, Offset start, Offset stop, Add add) {
    const double *x = rows.x, *aging = rows.row_numbers;
    double* out = rows.out;
    for (Offset i = start; i < stop; ++i) {
      bool has_weight = true;
      if (seed_count_ > 0 && aging != nullptr) {
        const bool is_loss = std::signbit(aging[i]);
        elapsed_ = {elapsed_.fresh + elapsed_.kept * (is_loss ? -aging[i] : 1 - aging[i]),
                    elapsed_.kept * (is_loss ? 1 + aging[i] : aging[i])};
        weight_ = std::min(elapsed_.kept / elapsed_.fresh, DBL_MAX);
        has_weight = elapsed_.fresh > 0;
        if (!std::isnan(x[i])) elapsed_ = {0, 1};
      } else if (seed_count_ > 0) {
        weight_ = count_ < seed_count_ ? count_ : steady_weight_;
      } else if (aging == nullptr) {
        weight_ -= weight_ * alpha_;
      } else {
        const double one_if_lost = 0.5 - std::copysign(0.5, aging[i]);
        const double base = weight_ * one_if_lost;
        const double change = weight_ * aging[i] + weight_error_ * one_if_lost;
        weight_ = base + change;
        weight_error_ = change - (weight_ - base);
      }
      if (!std::isnan(x[i])) {
        if (has_weight) {
          const double fresh = 1 / (weight_ + 1);
          newest_ = add(i, Shares{fresh, weight_ * fresh});
          weight_ += 1;
          count_ += 1;
        } else {
          fewest_ = std::max(fewest_ - 1, fewest_with_weight_);
        }
        if (count_ >= fewest_) result_ = newest_;
      }
      out[i] = result_;
    }
  }

  double alpha_;
  double seed_count_;
  double steady_weight_;
  double fewest_;  ///< A value without weight counts towards a result by lowering this.
  double fewest_with_weight_ = 1;
  bool forgets_;  ///< Whether only the newest value has any weight.
  double weight_ = 0;
  double weight_error_ = 0;  ///< What rounding took from the last small loss by time, for the next to make up.
  Shares elapsed_{1, 0};     ///< With a seed and times, the shares that a value would get now.
  double count_ = 0;
  double newest_ = kNaN;  ///< The result, however few the values.
  double result_ = kNaN;
};

/// The mean takes this many rows at a time in vectors, and does them again one by one if that fails.
constexpr Offset kBlock = 256;

/// For each row of a block, by what share its weight exceeds that of the row before the block.
using Gains = std::array<double, kBlock>;

/// Like Deviations, it holds the mean as its distance from the latest value, or from another anchor nearby.
class Mean : Weighing {
 public:
  /// `gains` is filled here, and must outlive every copy.
  Mean(const Decay& decay, const Statistic& statistic, Gains& gains)
      : Weighing(decay, statistic), gains_(gains.data()) {
    if (alpha_ > kMostAlphaToSum) return;
    double growth = 0;
    for (double& gain : gains) gain = growth += (1 + growth) / steady_weight_;
  }

  void scan(const Stretch& rows) {
    for (Offset start = 0, stop = 0; start < rows.count; start = stop) {
      stop = std::min(start + (count_ >= fewest_ ? kBlock : kLeap), rows.count);
      const Offset most = (stop - start) / kLeap * kLeap;
      if (most > 0 && rows.row_numbers == nullptr && count_ >= fewest_) {
        const double* x = rows.x + start;
        double* out = rows.out + start;
        if ((may_leap() && leap(x, most, out)) || (alpha_ <= kMostAlphaToSum && sum(x, most, out))) start += most;
      }
      weigh(rows, start, stop, [&, x = rows.x](Offset i, Shares shares) { return add(x[i], shares); });
      // Over equal values the distance would else end among the subnormal numbers, which are slow.
      if (std::abs(lead_) < std::abs(latest_) * (DBL_EPSILON * DBL_EPSILON)) lead_ = 0;
    }
  }

 private:
  static constexpr Offset kLeap = 4;
  /// A leap multiplies by powers of 1 − alpha, whose rounding errors grow by 1 / alpha.
  static constexpr double kLeastAlphaToLeap = 0x1p-10;
  /// Sums keep one anchor for a block, whose rounding error must not outlast its weight by much.
  static constexpr double kMostAlphaToSum = 0x1p-5;

  /// Whether further values would each get the share alpha.
  bool may_leap() const {
    return alpha_ >= kLeastAlphaToLeap && (seed_count_ > 0 || weight_ - weight_ * alpha_ + 1 == weight_);
  }

  [[gnu::always_inline]] double add(double value, Shares shares) {
    const double lead = (value - latest_) * shares.kept + lead_ - lead_ * shares.fresh;
    if (std::abs(lead) <= DBL_MAX) [[likely]] {
      latest_ = value;
      lead_ = lead;
    } else {
      // An infinity, or a distance that overflows.
      const double mean = latest_ - lead_;
      const double older = std::isfinite(mean) ? mean * shares.kept : mean;
      latest_ = forgets_ ? value : older + value * shares.fresh;
      lead_ = 0;
    }
    return latest_ - lead_;
  }

  /// The same under steady weights, where lead[i] = k · (lead[i − 1] + x[i] − x[i − 1]) with k = 1 − alpha. Each lead
  /// comes from that of four rows before, so four are in flight at once. It gives false, and keeps the state, if any is
  /// not finite.
  bool leap(const double* x, Offset count, double* out) {
    using simd::F64;
    const auto shifted = [](F64 before, F64 now) { return __builtin_shufflevector(before, now, 1, 2); };
    const F64 k = simd::splat(1 - alpha_);
    const F64 k2 = k * k;
    const F64 k4 = k2 * k2;
    F64 values = simd::splat(latest_);
    F64 steps{};
    F64 two_rows{};
    F64 leads{};
    // What the rows further back than four add to the next two leads, and to the two after those.
    F64 next = F64{k[0], k2[0]} * lead_;
    F64 after_next = next * k2;
    for (Offset i = 0; i < count; i += kLeap) {
      simd::unroll<kLeap / 2>([&](Offset pair) {
        const F64 now = simd::load(x + i + 2 * pair);
        const F64 new_steps = k * (now - shifted(values, now));
        const F64 new_two_rows = new_steps + k * shifted(steps, new_steps);
        leads = next + (new_two_rows + k2 * two_rows);
        next = after_next;
        after_next = k4 * leads;
        values = now;
        steps = new_steps;
        two_rows = new_two_rows;
        simd::store(out + i + 2 * pair, now - leads);
      });
    }
    if (simd::any(~simd::is_number(next * 0.0 + after_next * 0.0))) return false;
    latest_ = values[1];
    lead_ = leads[1];
    result_ = latest_ - lead_;
    return true;
  }

  /// The same for a slow decay, steady or not. New weights grow and old ones stay, so the weighted deviations and the
  /// weights are running sums. It gives false, and keeps the state, on what only `add` can do.
  bool sum(const double* x, Offset count, double* out) {
    using simd::F64;
    // A missing first row has to repeat the result before it to the last bit.
    if (std::isnan(x[0])) return false;
    const auto extended = [](F64 sums, F64 terms) {
      return simd::zip<double, 1>(sums, sums) + (terms + simd::zip<double, 0>(F64{}, terms));
    };
    // Where a missing row would age nothing, its NaN is let in to spoil the sum.
    const auto is_seeded = simd::splat(seed_count_) > 0;
    F64 deviations{};
    F64 weights = simd::splat(seed_count_ > 0 ? steady_weight_ + 1 : weight_);
    F64 offsets{};
    for (Offset i = 0; i < count; i += 2) {
      const F64 values = simd::load(x + i);
      const F64 entering = 1 + simd::load(gains_ + i);
      const auto counts = simd::is_number(values) | is_seeded;
      deviations = extended(deviations, simd::keep(counts, (values - latest_ + lead_) * entering));
      weights = extended(weights, simd::keep(counts, entering));
      offsets = deviations / weights - lead_;
      simd::store(out + i, latest_ + offsets);
    }
    if (!std::isfinite(offsets[1])) return false;
    weight_ = weights[1] - weights[1] * (gains_[count - 1] / (1 + gains_[count - 1]));
    result_ = latest_ + offsets[1];
    lead_ = (result_ - latest_) - offsets[1];
    latest_ = result_;
    return true;
  }

  const double* gains_;
  double latest_ = 0;
  double lead_ = 0;
};

/// The divisor Σw − Σw² / Σw, and the sums of squares that it divides, are held over Σw and without the factor `kept`
/// of the latest row. That factor cancels in the result, which so stays right after a gap that takes it to 0.
class Spreading : protected Weighing {
 protected:
  Spreading(const Decay& decay, const Statistic& statistic) : Weighing(decay, statistic), reducer_(statistic.reducer) {
    fewest_with_weight_ = 2;
    fewest_ = forgets_ ? kInfinity : std::max(fewest_, fewest_with_weight_);
  }

  /// Gives the factor by which the sums so far are to be multiplied.
  double age(Shares shares) {
    divisor_ = divisor_ * (pending_ * shares.kept) + 2 * shares.fresh;
    return std::exchange(pending_, shares.kept);
  }

  Reducer reducer_;
  double divisor_ = 0;
  double pending_ = 0;
};

class Variance : Spreading {
 public:
  Variance(const Decay& decay, const Statistic& statistic) : Spreading(decay, statistic) {}

  void scan(const Stretch& rows) {
    weigh(rows, 0, rows.count, [&, x = rows.x](Offset i, Shares shares) {
      x_.squares *= age(shares);
      const double deviation = x_.enter(x[i], count_ == 0, [](double /*factor*/) {});
      x_.settle(deviation, shares.kept);
      x_.squares += shares.fresh * deviation * deviation;
      return unscaled_spread(x_, x_.squares / divisor_, reducer_ == Reducer::kStd);
    });
  }

 private:
  Deviations x_;
};

class Covariance : Spreading {
 public:
  Covariance(const Decay& decay, const Statistic& statistic) : Spreading(decay, statistic) {}

  void scan(const Stretch& rows) {
    weigh(rows, 0, rows.count, [&, x = rows.x, y = rows.y](Offset i, Shares shares) {
      pair_.add(x[i], y[i], count_ == 0, age(shares), shares.fresh, shares.kept);
      return reducer_ == Reducer::kCov ? pair_.covariance(divisor_) : pair_.correlation();
    });
  }

 private:
  PairedDeviations pair_;
};

}  // namespace

void ewm(Context& context, const Array& x, const std::optional<Array>& group_offsets, const Decay& decay,
         const Statistic& statistic, const Array& out) {
  assert(decay.alpha > 0 && decay.alpha <= 1 && !(decay.aging && decay.seed_count > 1));
  const Table table{x, group_offsets, statistic, out, decay.aging ? &*decay.aging : nullptr};
  Gains gains;
  if (statistic.reducer == Reducer::kMean) return scan_series(context, table, Mean(decay, statistic, gains));
  if (statistic.other) return scan_series(context, table, Covariance(decay, statistic));
  assert(statistic.reducer == Reducer::kVar || statistic.reducer == Reducer::kStd);
  scan_series(context, table, Variance(decay, statistic));
}

}  // namespace ndwindow
