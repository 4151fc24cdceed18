// The strided copy within working memory, from which every data movement is built.
#pragma once

#include <cstddef>

#include "array/dims.hpp"

namespace ndwindow {

/// One axis of a copy, with the byte strides of its two sides.
struct CopyAxis {
  Index extent;
  Index to;
  Index from;
};
using CopyAxes = PerAxis<CopyAxis>;

CopyAxes copy_axes(const Dims& extent, const Dims& to_strides, const Dims& from_strides);

/// Drops axes of one entry, orders the rest by falling |to|, and joins those that are contiguous on both sides.
CopyAxes fuse(const CopyAxes& axes);

/// Copies a box of elements of `width` bytes. It touches no other byte. No extent is 0, and no byte is both read
/// and written.
void copy_block(std::byte* to, const std::byte* from, const CopyAxes& axes, Offset width);

/// For each base in turn and each of its offsets, appends the `bytes` bytes at from + base + offset to `to`.
void gather_runs(std::byte* to, const std::byte* from, const Index* bases, Offset base_count, const Index* offsets,
                 Offset offset_count, Offset bytes);

/// Brings memory into the cache by reading a byte of each line, as WebAssembly has no prefetch. A loop that does
/// nothing else waits for many lines at once, where one that computes or jumps about waits for a few.
void warm(const std::byte* from, Offset bytes);

}  // namespace ndwindow
