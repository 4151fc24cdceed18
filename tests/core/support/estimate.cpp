#include "support/estimate.hpp"

#include <cfloat>
#include <cmath>

namespace ndwindow::test {
namespace {

bool is_allowed(const Scalar& got, const Estimate& wanted) {
  if (wanted.exact) return is_copy_of(got, whole_element(got.dtype, *wanted.exact));
  const Scalar least = element(got.dtype, wanted.value - wanted.tolerance);
  const Scalar most = element(got.dtype, wanted.value + wanted.tolerance);
  if (is_integer(got.dtype)) return !wanted.is_nan() && whole(got) >= whole(least) && whole(got) <= whole(most);
  return wanted.is_nan() ? std::isnan(real(got)) : real(got) >= real(least) && real(got) <= real(most);
}

}  // namespace

bool Estimate::is_nan() const { return !exact && std::isnan(value); }

void Sum::add(double term) {
  ++count_;
  if (!std::isfinite(term)) {
    not_finite_ += term;
    return;
  }
  const double next = sum_ + term;
  lost_ += std::abs(sum_) >= std::abs(term) ? (sum_ - next) + term : (term - next) + sum_;
  sum_ = next;
  magnitude_ += std::abs(term);
  is_whole_ &= term == std::floor(term);
}

Estimate Sum::total(DType result) const {
  Estimate estimate = mean(1, result);
  if (is_whole_ && magnitude_ < 0x1p53) estimate.tolerance = 0;
  return estimate;
}

Estimate Sum::mean(double divisor, DType result) const {
  if (std::isnan(not_finite_)) return {kNaN};
  const bool is_single = result == DType::kFloat32;
  if (magnitude_ > DBL_MAX / 2) return {0, kInfinity};
  if (not_finite_ != 0) return {not_finite_ / divisor};
  const double bound = scaled_bound(is_single ? 1e-6 : 1e-12, count_);
  return {(sum_ + lost_) / divisor, (bound * magnitude_ + DBL_MIN) / divisor};
}

DType result_dtype(Trial& trial, DType input) {
  if (is_integer(input) && width_of(input) == 8 && !trial.one_in(3)) {
    return trial.pick({input, DType::kInt64, DType::kUint64, DType::kInt16});
  }
  if (trial.one_in(3)) return trial.one_in(2) ? input : evenly_real_dtype(trial);
  return input == DType::kFloat32 ? input : DType::kFloat64;
}

std::optional<Scalar> choose_empty(Trial& trial, DType result) {
  if (trial.one_in(4) == is_integer(result)) return std::nullopt;
  const Scalar empty = whole_element(result, trial.pick<Whole>({77, 0, -1, INT64_MAX - 2}));
  trial.note("empty", empty);
  return empty;
}

void expect_result(const TestArray& out, Index position, const Estimate& wanted, const std::optional<Scalar>& empty) {
  if (wanted.tolerance == kInfinity) return;
  const Scalar got = out.at(position);
  if (wanted.is_nan() && empty ? is_copy_of(got, *empty) : is_allowed(got, wanted)) return;
  mismatch("result", index_at(position, out.shape), "is", got, "but should be",
           wanted.exact ? whole_element(out.dtype, *wanted.exact) : Scalar::of(wanted.value), "within",
           wanted.tolerance);
}

}  // namespace ndwindow::test
