// The slow twin of a statistic's `missing`.
#pragma once

#include "rolling/statistic.hpp"
#include "support/elements.hpp"

namespace ndwindow::test {

/// A cell of x, or NaN if it is the value that stands for missing ones, which has its dtype.
inline Scalar unless_missing(const Scalar& cell, const Statistic& statistic) {
  if (!statistic.missing) return cell;
  const bool is_marked =
      is_integer(cell.dtype) ? whole(cell) == whole(*statistic.missing) : real(cell) == real(*statistic.missing);
  return is_marked ? Scalar::of(kNaN) : cell;
}

}  // namespace ndwindow::test
