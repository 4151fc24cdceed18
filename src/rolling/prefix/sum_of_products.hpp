// A running sum of products that float64 could not hold by themselves.
#pragma once

#include <algorithm>
#include <cmath>

namespace ndwindow {

/// The rounding error of `sum`, which is a + b (D. Knuth's TwoSum).
inline double error_of_sum(double a, double b, double sum) {
  const double taken = sum - a;
  return (a - (sum - taken)) + (b - taken);
}

/// The sum is held with its rounding errors apart, under a power of two that follows it. For ordinary data that is 1.
class SumOfProducts {
 public:
  [[gnu::always_inline]] void add(double a, double b) {
    double term = a * b;
    const bool is_ordinary = std::abs(term) <= kMost && (std::abs(term) >= 1 / kMost || a == 0 || b == 0);
    if (!is_ordinary || exponent_ != 0) [[unlikely]] {
      term = rescaled(a, b);
    }
    const double sum = sum_ + term;
    if (std::isfinite(sum)) error_ += error_of_sum(sum_, term, sum);
    sum_ = sum;
  }
  /// This sum over the other, or NaN where that is 0.
  [[gnu::always_inline]] double over(const SumOfProducts& other) const {
    const double divisor = other.sum_ + other.error_;
    const double ratio = divisor == 0 ? NAN : (sum_ + error_) / divisor;
    return exponent_ == other.exponent_ ? ratio : std::scalbn(ratio, exponent_ - other.exponent_);
  }

 private:
  static constexpr int kOrdinaryOrders = 400;
  static constexpr double kMost = 0x1p400;

  /// Moves to the exponent of the sum or of a · b, whichever is larger, and gives the product under it.
  [[gnu::noinline]] double rescaled(double a, double b) {
    if (a == 0 || b == 0 || !std::isfinite(a) || !std::isfinite(b)) return a * b;
    if (!std::isfinite(sum_)) return 0;
    int of_a = 0;
    int of_b = 0;
    int of_sum = 0;
    const double fraction = std::frexp(a, &of_a) * std::frexp(b, &of_b);
    const bool is_empty = std::frexp(std::abs(sum_) + std::abs(error_), &of_sum) == 0;
    int exponent = is_empty ? of_a + of_b : std::max(of_a + of_b, exponent_ + of_sum);
    if (std::abs(exponent) < kOrdinaryOrders) exponent = 0;
    sum_ = std::scalbn(sum_, exponent_ - exponent);
    error_ = std::scalbn(error_, exponent_ - exponent);
    exponent_ = exponent;
    return std::scalbn(fraction, of_a + of_b - exponent);
  }

  double sum_ = 0;
  double error_ = 0;
  int exponent_ = 0;
};

}  // namespace ndwindow
