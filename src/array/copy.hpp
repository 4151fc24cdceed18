// Whole-array copies. The arrays of one call have the same shape, and `to` overlaps none of the others.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// to = from, converted. Within one dtype every bit is kept.
void copy(Context& context, const Array& from, const Array& to);

/// to = from for real results, with the treatment of NaN that `write_results` describes.
void copy_results(Context& context, const Array& from, const Array& to, const std::optional<Scalar>& empty);

/// to = from · scale + bias for real arrays, computed in float64. Zero strides broadcast.
void copy_scaled(Context& context, const Array& from, const Array& scale, const Array& bias, const Array& to);

}  // namespace ndwindow
