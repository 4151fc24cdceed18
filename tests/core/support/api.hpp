// What the tests of the public header share.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <limits>
#include <ndwindow/ndwindow.hpp>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string>

#define REJECTS(call, message) CHECK_THROWS_WITH_AS(call, message, std::invalid_argument)

namespace ndw {

inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

inline std::vector<int> arange(size_t count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

/// The shape and the elements, as in "2 2 | 0 1 nan 3".
template <class T>
std::string text(const Array<T>& array) {
  std::ostringstream out;
  for (const Index length : array.shape) out << length << ' ';
  out << '|';
  for (const double value : array) out << ' ' << (std::isnan(value) ? kNaN : value);
  return out.str();
}

template <class T>
std::string text(const View<T>& x) {
  return text(x.copy());
}

}  // namespace ndw
