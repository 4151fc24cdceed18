// Cutting a shape into cache-sized boxes.
#pragma once

#include "array/dims.hpp"

namespace ndwindow {

/// Visits the boxes of extent `tile` that cover `shape`, in row-major order; those at the far edges are smaller.
///
///     for (Tiles tiles(shape, tile); context.ok() && tiles.next();) use(tiles.origin, tiles.extent);
class Tiles {
 public:
  Tiles(const Dims& shape, const Dims& tile) : origin(shape.size(), 0), extent(tile), shape_(shape), tile_(tile) {}

  bool next();

  Dims origin;
  Dims extent;

 private:
  Dims shape_;
  Dims tile_;
  bool started_ = false;
};

/// Grows `tile` towards `shape`, last axis first, while it has at most `budget` elements.
Dims grow_tile(const Dims& shape, Index budget, Dims tile);
/// The largest contiguous box of a row-major array with at most `budget` elements, and at least one.
Dims dense_tile(const Dims& shape, Index budget);
/// Grows `tile` until it spans `run` elements along the innermost axes of an array with these strides, so that the
/// array is read or written in long runs.
void lengthen_runs(const Dims& shape, const Dims& strides, Index run, Dims& tile);
/// A tile of about `tile_bytes` for moving elements of `width` bytes from an array with these strides to a row-major
/// one. For a transposition it is a larger square, long on both sides.
Dims moving_tile(const Dims& shape, const Dims& strides, Index width, Index tile_bytes);

/// Up to three disjoint stretches of one axis.
struct Stretches {
  Range ranges[3];
  int count = 0;

  /// Adds a stretch that starts no earlier than those before it, joining it to the last if they touch.
  void add(Range range);
};

/// Visits the boxes that pick one stretch on every axis, as Tiles does.
class StretchBoxes {
 public:
  explicit StretchBoxes(const PerAxis<Stretches>& axes);

  bool next();

  Dims origin;
  Dims extent;

 private:
  const PerAxis<Stretches>& axes_;
  Dims choice_;
  Dims counts_;
  bool started_ = false;
};

}  // namespace ndwindow
