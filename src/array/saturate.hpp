// The one rule for converting a real number to another type.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

namespace ndwindow {

/// To an integer type: rounds half to even, saturates, and turns NaN into 0. To a float type: rounds to nearest.
template <class To, class From>
inline To saturate(From value) {
  using Limits = std::numeric_limits<To>;
  if constexpr (std::is_floating_point_v<To>) {
    return static_cast<To>(value);
  } else if constexpr (std::is_floating_point_v<From>) {
    const double whole = std::nearbyint(static_cast<double>(value));
    if (whole >= static_cast<double>(Limits::max())) return Limits::max();
    if (whole > static_cast<double>(Limits::min())) return static_cast<To>(whole);
    return std::isnan(whole) ? To{0} : Limits::min();
  } else {
    if (std::cmp_greater(value, Limits::max())) return Limits::max();
    return std::cmp_less(value, Limits::min()) ? Limits::min() : static_cast<To>(value);
  }
}

}  // namespace ndwindow
