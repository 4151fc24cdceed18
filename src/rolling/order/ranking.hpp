// Sorting a patch of cells once, so that windows can work on ranks in place of values. The idea is J. Suomela's,
// "Median filtering is equivalent to sorting", 2014.
#pragma once

#include <cstdint>

#include "array/context.hpp"

namespace ndwindow {

/// A cell's number in the low half. The high half is the sort's own.
using SortItem = uint64_t;

inline uint32_t cell_of(SortItem item) { return static_cast<uint32_t>(item); }

/// Sorts items by keys[cell]. `spare` has room for as many.
void sort_by_keys(const uint64_t* keys, SortItem* items, SortItem* spare, Offset count);

/// The cells of a patch in the order of their values.
class Ranking {
 public:
  /// The rank of a cell that holds NaN.
  static constexpr uint32_t kMissing = UINT32_MAX;
  /// Whether equal values have one rank, or a rank each.
  enum class Equals : uint8_t { kShare, kDiffer };

  /// Cell i is tile[offsets[i]]. Gives false after a failure.
  bool sort(Context& context, const double* tile, const Offset* offsets, Offset cells, Equals equals);

  uint32_t* ranks = nullptr;  ///< By cell. They run from 0 to `count` − 1.
  double* values = nullptr;   ///< By rank.
  Offset count = 0;

 private:
  Buffer ranks_;
  Buffer values_;
  Buffer items_;
};

}  // namespace ndwindow
