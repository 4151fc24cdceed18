// Rows in another order. The sorted side is reached at random, so it lies whole in working memory.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// The most bytes of an array whose rows are sorted here.
inline constexpr Index kMostSortedBytes = Index{1} << 28;

enum class Toward : uint8_t { kSorted, kOriginal };

/// A row-major array in working memory. In all of this file, row i of the original is row places[i] of the sorted one.
class SortedRows {
 public:
  /// With the shape, dtype and overflow rule of `like`, and nothing in it.
  SortedRows(Context& context, const Array& like);

  /// Copies every row from `original`, or to it.
  void move(Toward direction, const Array& original, const Array& places);

  const Array& array() const { return array_; }
  std::byte* bytes() { return storage_.lend(); }

 private:
  Context& context_;
  Buffer buffer_;
  MemoryStorage storage_;
  Array array_;
};

/// Fills `to`, which has the shape and dtype of `from`, with its rows in the other order.
void reorder_rows(Context& context, const Array& from, const Array& places, Toward direction, const Array& to);

}  // namespace ndwindow
