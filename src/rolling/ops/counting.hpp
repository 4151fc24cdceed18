// What the Ops on float64 share: they skip missing values, and count the others.
#pragma once

#include "rolling/scan/window_op.hpp"
#include "rolling/statistic.hpp"
#include "simd.hpp"

namespace ndwindow {

/// A count is held negated, so that adding a comparison's mask counts it.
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

}  // namespace ndwindow
