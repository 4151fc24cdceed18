// Element-wise arithmetic on real and complex arrays of one shape, computed in double precision.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// out = dz · dy + conj(dzc · dy), leaving out an absent term. `out` is real only if all the others are.
void complex_backward(Context& context, const std::optional<Array>& dz, const std::optional<Array>& dzc,
                      const Array& dy, const Array& out);

/// out = x / |x|, and 0 at 0, with no overflow or underflow on the way. `out` has the dtype of `x`.
void complex_sign(Context& context, const Array& x, const Array& out);

}  // namespace ndwindow
