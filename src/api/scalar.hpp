// Single values that stand for an element: `fill`, `missing` and `empty`.
#pragma once

#include "api/call.hpp"

namespace ndw::detail {

/// The number as an int64, a uint64 or a float64, with all its digits.
core::Scalar scalar_of(const Number& number);

/// The number as an element of `type`, which must hold it: exactly for integers, and without overflow for floats.
core::Scalar fitting_scalar(const ApiCall& call, const std::string& name, const Number& number, ElementType type);

}  // namespace ndw::detail
