// Rows of unequal length, and sorting them.
#pragma once

#include <cstdint>

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Row i is entries offsets[i] to offsets[i + 1] of axis 0 of `values`.
struct Ragged {
  Array values;
  Array offsets;
};

/// A number to sort by, and what it belongs to.
struct Keyed {
  uint32_t key;
  int32_t row;
};

/// The offsets of a Ragged in working memory, for kernels that visit the rows in any order. It fails with kBadValue and
/// its position on an offset that falls or lies outside the values, and has no rows after any failure.
class RowList {
 public:
  RowList(Context& context, const Ragged& ragged);

  int32_t size() const { return size_; }
  Range operator[](Index row) const { return {offsets_[row], offsets_[row + 1]}; }

 private:
  Buffer buffer_;
  int32_t* offsets_;
  int32_t size_ = 0;
};

/// Sorts by rising key, and keeps the order of equals. `spare` has room for as many items.
void sort_by_key(Keyed* items, Keyed* spare, Offset count);

/// Fills the 1-D `out` with the rows of as many items.
void write_rows(Context& context, const Keyed* items, const Array& out);

}  // namespace ndwindow
