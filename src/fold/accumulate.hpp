// The inner loops of putting values back: totals ⊕= weight · value over a strided box.
#pragma once

#include <cstddef>

#include "array/dtype.hpp"
#include "fold/canvas.hpp"

namespace ndwindow {

/// One axis of the box, with its three strides in elements. Any may be zero or negative.
struct AccumulateAxis {
  Offset extent;
  Offset total;
  Offset value;
  Offset weight;
};

/// `values` are float32 or float64. `weights` may be null, and are not for min and max. NaN propagates. No extent
/// is 0, and `axes` is used up.
void accumulate(Reduce reduce, double* totals, DType dtype, const std::byte* values, const double* weights,
                PerAxis<AccumulateAxis>& axes);

/// Adds the values whose weight is 0, each with weight 1. The weights are a product of one list for each axis, in which
/// only the first entry may be 0.
void accumulate_weightless(double* totals, DType dtype, const std::byte* values, const double* weights,
                           PerAxis<AccumulateAxis> axes);

}  // namespace ndwindow
