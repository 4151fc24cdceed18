// Reading boxes that may reach outside an array, at any distance.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"
#include "window/boundary.hpp"

namespace ndwindow {

/// The positions to read on each axis.
using Box = PerAxis<Lattice>;

/// Adjacent positions from `origin`.
Box box_at(const Dims& origin, const Dims& extent);
Dims extent_of(const Box& box);
bool lies_within(const Box& box, const Dims& shape);

/// Fills `tile` with the box, row-major and converted to `as`. The fill is converted straight to `as`, so NaN can
/// stand outside an integer array, as it does for kMissing. `overflow` is as for `read`.
void read_box(Context& context, const Array& from, const Box& box, const Outside& outside, DType as, void* tile,
              Overflow overflow = Overflow::kClamp);

/// Fills `to` with the box of its own shape at `origin` of `from`: padding, rolling and cropping are all this.
void extract(Context& context, const Array& from, const Dims& origin, const Outside& outside, const Array& to);

}  // namespace ndwindow
