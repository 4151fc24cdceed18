// What a computed result may be, by the accuracy that the documentation promises.
#pragma once

#include <optional>

#include "support/trial.hpp"

namespace ndwindow::test {

struct Estimate {
  double value = kNaN;
  double tolerance = 0;        ///< Infinite where a step on the way may overflow, and any result is allowed.
  std::optional<Whole> exact;  ///< In place of both, for integers that float64 cannot hold.

  bool is_nan() const;
};

/// A sum that is right to the last bit or two (Neumaier's compensation), and knows how far off the core's may be.
class Sum {
 public:
  void add(double term);
  /// Exact for whole numbers; else right to 1e-12 of Σ|x|, or 1e-6 for a float32 result.
  Estimate total(DType result) const;
  /// The total divided by `divisor`, which is never taken to be exact.
  Estimate mean(double divisor, DType result) const;
  double value() const { return total(DType::kFloat64).value; }

 private:
  double sum_ = 0;
  double lost_ = 0;
  double magnitude_ = 0;
  double not_finite_ = 0;  ///< The sum of the terms that are infinite or NaN.
  Index count_ = 0;
  bool is_whole_ = true;
};

/// Bounds hold up to 1,000 cells, and grow in proportion beyond.
inline double scaled_bound(double bound, Index cells) {
  return bound * std::max(static_cast<double>(cells) / 1000, 1.0);
}

/// Mostly float32 for float32 and else float64, as by default. 64-bit integers mostly stay integers.
DType result_dtype(Trial& trial, DType input);
/// An integer result mostly has one.
std::optional<Scalar> choose_empty(Trial& trial, DType result);

/// Checks an element of `out`, where NaN has become `empty` if there is one.
void expect_result(const TestArray& out, Index position, const Estimate& wanted, const std::optional<Scalar>& empty);

/// Checks both ends of `out` and every `spacing`-th element against `estimate(position)`, or that the call was right to
/// fail because an integer result would have held NaN.
template <class Estimator>
void expect_results(const Outcome& outcome, const TestArray& out, const std::optional<Scalar>& empty,
                    const Estimator& estimate, Index spacing = 1) {
  const Index size = out.size();
  if (outcome.status == Status::kNanInInteger && is_integer(out.dtype) && !empty) {
    for (Index position = 0; position < size; ++position) {
      const Estimate wanted = estimate(position);
      if (wanted.is_nan() || wanted.tolerance == kInfinity) return;
    }
  }
  outcome.expect_status(Status::kOk);
  for (Index position = 0; position < size; ++position) {
    const bool is_at_end = position < 3 || position >= size - 3;
    if (is_at_end || position % spacing == 0) expect_result(out, position, estimate(position), empty);
  }
}

}  // namespace ndwindow::test
