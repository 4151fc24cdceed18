// What padding, packing and framed windows are built from: results that are written from their first cell to their
// last, a run of cells at a time.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"
#include "simd.hpp"

namespace ndwindow {

/// One value, as often as it fits in a vector.
simd::U8 copies_of(const Scalar& value);

/// Fills a 1-D or row-major array in order, through a tile. The last cells are written when the writer goes out of
/// scope. More cells than the array has fail with kTooLarge, and fewer with kBadValue, so that none stays unwritten.
class CellWriter {
 public:
  CellWriter(Context& context, const Array& out);
  CellWriter(const CellWriter&) = delete;
  CellWriter& operator=(const CellWriter&) = delete;
  ~CellWriter();

  /// Appends cells of the array's dtype.
  void append(const std::byte* cells, Index count);
  /// Appends one value of the array's dtype, `count` times.
  void repeat(simd::U8 copies, Index count);
  /// Appends first + i · step for each i below `count`. The array is int32.
  void count_from(int32_t first, int32_t step, Index count);

 private:
  /// Reserves room for up to `count` cells, which it takes off that number. Gives their bytes, from `*to`.
  Offset claim(Index& count, std::byte** to);
  void flush();

  Context& context_;
  Array out_;
  Offset width_;
  Offset capacity_;
  Buffer buffer_;
  std::byte* tile_;
  Index written_ = 0;
  Offset held_ = 0;
};

/// Writes a mask of any dtype: 1 on values and 0 on padding.
class MaskWriter {
 public:
  MaskWriter(Context& context, const Array& out);

  /// Appends the flags of `inside` cells between two stretches of padding.
  void append(Index before, Index inside, Index after);

 private:
  CellWriter cells_;
  simd::U8 ones_;
};

/// What goes around each row, and in the cells that no row takes.
struct Frame {
  Array marks;       ///< 1-D: the prefix, and then the suffix.
  Index prefix = 0;  ///< How many of the marks come before the row.
  Scalar fill;

  Index extra() const { return marks.shape[0]; }
};

/// Writes rows of the 1-D `values` in their frame, converted to the dtype of `out`, which is as for CellWriter.
class RowWriter {
 public:
  RowWriter(Context& context, const Array& values, const Frame& frame, const Array& out);

  /// Appends some cells of a framed row, whose cell 0 is the first of the prefix. `entries` lie within the values.
  void append(Range entries, Range cells);
  void pad(Index count) { cells_.repeat(fill_, count); }

 private:
  void append_entries(Range entries);
  void fetch(Range entries);

  Context& context_;
  const Array& values_;
  const Frame& frame_;
  DType dtype_;
  Overflow overflow_;
  simd::U8 fill_;
  Offset width_;
  Index block_capacity_;
  Buffer mark_buffer_;
  Buffer block_buffer_;
  std::byte* marks_;
  std::byte* block_;
  Range fetched_;  ///< The entries that the block holds.
  CellWriter cells_;
};

}  // namespace ndwindow
