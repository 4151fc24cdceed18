// The running mean and squared deviations of a series, for any weights (D. West, "Updating mean and variance
// estimates: an improved method", 1979).
#pragma once

#include <algorithm>
#include <cmath>

#include "array/dims.hpp"

namespace ndwindow {

/// The mean is held as its distance from the latest value. So rounding errors are of the size of the deviations and
/// not of the data's offset, and equal values deviate by exactly 0.
///
/// Deviations are multiplied by a power of two, which follows them up and down so that their fourth powers stay in
/// range. For ordinary data it stays 1.
class Deviations {
 public:
  /// Takes the next value, and gives its scaled distance from the mean before it: NaN from an infinity on. Each time
  /// the scale is multiplied by a factor, `on_rescale(factor)` must do the same to the caller's moments.
  template <class OnRescale>
  [[gnu::always_inline]] double enter(double value, bool is_first, OnRescale on_rescale) {
    if (is_first) latest_ = value;
    double deviation = (value - latest_) * scale_ + lead_;
    if (!suits_scale(deviation)) [[unlikely]] {
      for (bool is_done = false;;) {
        // The distance between two values can overflow before it is scaled down.
        deviation = (scale_ < 1 ? value * scale_ - latest_ * scale_ : (value - latest_) * scale_) + lead_;
        if (is_done || suits_scale(deviation) || (squares == 0 && lead_ == 0 && value - latest_ == 0)) break;
        const double factor = step_for(value, deviation);
        squares = squares * factor * factor;
        lead_ *= factor;
        on_rescale(factor);
        is_done = !(factor > 0);
        scale_ *= is_done ? 1 : factor;
        unit_ = 1 / scale_;
      }
    }
    latest_ = value;
    return deviation;
  }
  /// Moves the mean, and gives the latest value's scaled distance from it. `kept` is the share of the weight that the
  /// values before that one have.
  double settle(double deviation, double kept) { return lead_ = deviation * kept; }
  /// What a scaled distance of 1 stands for.
  double unit() const { return unit_; }

  double squares = 0;  ///< The caller's weighted sum of the squares of scaled deviations.

 private:
  static constexpr double kMost = 0x1p300;
  static constexpr double kLeast = 1 / kMost;
  static constexpr double kStep = 0x1p64;
  /// It brings the least distance between two values above the root of kLeast.
  static constexpr double kLargestScale = 0x1p960;

  bool suits_scale(double deviation) const {
    const double size = squares + deviation * deviation;
    return size >= kLeast && size <= kMost;
  }
  /// The next factor for the moments: NaN to spoil them, and 0 to drop what has decayed beyond the range of float64.
  double step_for(double value, double deviation) const {
    if (std::isnan(squares) || std::isinf(value)) return kNaN;
    if (squares + deviation * deviation > kMost) return 1 / kStep;
    return scale_ < kLargestScale ? kStep : 0;
  }

  double latest_ = 0;
  double lead_ = 0;  ///< The scaled distance from the mean to `latest_`.
  double scale_ = 1;
  double unit_ = 1;
};

/// A scaled variance of one series, or with `takes_root` its standard deviation, in the unit of the data.
inline double unscaled_spread(const Deviations& x, double variance, bool takes_root) {
  return (takes_root ? std::sqrt(variance) : variance * x.unit()) * x.unit();
}

/// The deviations of two series, and the sum of their products.
struct PairedDeviations {
  Deviations x;
  Deviations y;
  double products = 0;

  /// The sums so far are multiplied by `aging`, and the products of the pair's deviations enter with `gain`.
  [[gnu::always_inline]] void add(double x_value, double y_value, bool is_first, double aging, double gain,
                                  double kept) {
    x.squares *= aging;
    y.squares *= aging;
    products *= aging;
    const auto rescale = [this](double factor) { products *= factor; };
    const double dx = x.enter(x_value, is_first, rescale);
    const double dy = y.enter(y_value, is_first, rescale);
    x.settle(dx, kept);
    y.settle(dy, kept);
    x.squares += gain * dx * dx;
    y.squares += gain * dy * dy;
    products += gain * dx * dy;
  }
  double covariance(double divisor) const { return in_units(products / divisor, x.unit(), y.unit()); }
  double slope() const { return in_units(products / y.squares, x.unit(), 1 / y.unit()); }
  double correlation() const { return std::clamp(products / std::sqrt(x.squares * y.squares), -1.0, 1.0); }

 private:
  /// value · a · b, in an order that cannot leave the range on the way.
  static double in_units(double value, double a, double b) {
    return (a > 1) != (b > 1) ? value * (a * b) : value * a * b;
  }
};

}  // namespace ndwindow
