// The mean of x weighted by y. The tile has a plane for each, and where one is missing both are.
#pragma once

#include "rolling/ops/counting.hpp"

namespace ndwindow {

/// It takes no pivot, as the covariance does: a far value with a weight of 0 would cost the others their digits.
struct MeanByOp : Counting {
  struct State {
    Count count;
    Vec products, weights;
  };

  MeanByOp(const Statistic& statistic, Offset y_plane) : Counting(statistic) { plane = y_plane; }

  State lift(const double* cell) const {
    const Vec weight = load(cell + plane);
    const Count valid = simd::is_number(weight);
    return {valid, simd::keep(valid, load(cell) * weight), simd::keep(valid, weight)};
  }
  static State merge(State a, State b) { return {a.count + b.count, a.products + b.products, a.weights + b.weights}; }
  void finish(double* result, State window) const {
    // Weights that add up to 0 count as no values.
    store_if_enough(result, simd::keep(window.weights != 0, as_double(window.count)), window.products / window.weights);
  }
};

}  // namespace ndwindow
