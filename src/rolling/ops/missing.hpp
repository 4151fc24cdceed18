// A value that stands for missing ones, turned into NaN.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Fills the float64 `to` with the real `x` of the same shape, and with NaN where x is `missing`.
void copy_marking_missing(Context& context, const Array& x, const std::optional<Scalar>& missing, const Array& to);

}  // namespace ndwindow
