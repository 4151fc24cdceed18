// What to compute over each window.
#pragma once

#include <optional>

#include "array/array.hpp"

namespace ndwindow {

enum class Reducer : uint8_t { kCount, kSum, kMean, kVar, kStd, kMin, kMax, kArgMin, kArgMax, kQuantile, kDot };

/// NumPy's methods of the same names.
enum class Interpolation : uint8_t { kLinear, kLower, kHigher, kMidpoint, kNearest };

/// NaN in the data is missing.
struct Statistic {
  Reducer reducer = Reducer::kSum;
  Index min_periods = 1;  ///< A window with fewer values gives NaN, except from kCount. At least 1.
  double ddof = 1;        ///< For kVar and kStd.
  double q = 0.5;         ///< For kQuantile, as is `interpolation`.
  Interpolation interpolation = Interpolation::kLinear;
  std::optional<Array> weights;  ///< For kDot: the window's size on every axis of the data.
  int position_axis = 0;         ///< For kArgMin and kArgMax: the one windowed axis.
  Index first_position = 0;      ///< And what to call its first cell.
  std::optional<Scalar> empty;   ///< What to write for NaN.

  bool is_extreme() const { return reducer == Reducer::kMin || reducer == Reducer::kMax; }
  bool is_position() const { return reducer == Reducer::kArgMin || reducer == Reducer::kArgMax; }
};

}  // namespace ndwindow
