// The slow twin of a statistic's `missing`.
#pragma once

#include "rolling/statistic.hpp"
#include "support/elements.hpp"

namespace ndwindow::test {

/// A cell of x or y, or NaN if it is the value that stands for missing ones.
inline Scalar unless_missing(const Scalar& cell, const Statistic& statistic) {
  if (!statistic.missing) return cell;
  const Scalar& missing = *statistic.missing;
  const Scalar nearest = converted(missing, cell.dtype);
  bool is_marked = real(cell) == real(nearest);
  if (is_integer(cell.dtype)) {
    is_marked = is_integer(missing.dtype) ? whole(cell) == whole(missing)
                                          : whole(cell) == whole(nearest) && real(cell) == real(missing);
  }
  return is_marked ? Scalar::of(kNaN) : cell;
}

}  // namespace ndwindow::test
