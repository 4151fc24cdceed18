// The root of the mean square.
#pragma once

#include "rolling/ops/counting.hpp"

namespace ndwindow {

struct RmsOp : Counting {
  struct State {
    Count count;
    Vec squares;
  };

  using Counting::Counting;

  State lift(const double* cell) const {
    const Vec value = load(cell);
    return {simd::is_number(value), simd::keep(simd::is_number(value), value * value)};
  }
  static State merge(State a, State b) { return {a.count + b.count, a.squares + b.squares}; }
  void finish(double* result, State window) const {
    const Vec count = as_double(window.count);
    store_if_enough(result, count, simd::sqrt(window.squares / count));
  }
};

}  // namespace ndwindow
