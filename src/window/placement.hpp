// Where patches lie: a list of coordinates, turned into boxes. Cutting and stitching share it.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"
#include "window/box.hpp"

namespace ndwindow {

struct Placement {
  Array coords;         ///< [n, k], whole numbers of any real dtype.
  Dims axes;            ///< The k axes that the columns of `coords` stand for.
  Dims shift;           ///< For each of them, a patch starts at its coordinate plus this.
  Dims extent;          ///< A patch's size on every axis of the array. It starts at 0 on those not in `axes`.
  bool paired = false;  ///< Patch i starts at i on axis 0.

  Index count() const { return coords.shape[0]; }
};

/// The smallest box that holds all of at least one patch. Fails with kBadValue, and its flat position, on a
/// coordinate that is no whole number or is beyond kMaxIndex.
Box bounds_of(Context& context, const Placement& placement);

/// Reads the coordinates a block at a time.
class PatchOrigins {
 public:
  PatchOrigins(Context& context, const Placement& placement) : context_(context), placement_(placement) {}

  /// The coordinates of `count` patches from `first`, k each, or null after a failure.
  const double* coords(Index first, Index count);
  /// Sets the first cell of one patch on the placed axes of `origin`.
  void place(Index patch, Dims& origin);

 private:
  Context& context_;
  const Placement& placement_;
  Buffer buffer_;
  double* block_ = nullptr;
  Range held_;
};

}  // namespace ndwindow
