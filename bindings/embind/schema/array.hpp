// Arrays, scalars, failures and copies.
#pragma once

#include "array/arange.hpp"
#include "array/copy.hpp"
#include "array/half.hpp"
#include "array/ticks.hpp"
#include "schema/declare.hpp"

namespace ndwindow::schema {

NDWINDOW_CONSTANT(kMaxRank);
NDWINDOW_ENUM(Status, kOk, kOutOfMemory, kStorageFailed, kTooLarge, kWindowTooLarge, kEmptyAxis, kNanInInteger,
              kDoesNotFit, kMeanOverflows, kBadValue);
NDWINDOW_ENUM(Overflow, kError, kClamp, kClampNumbers);
NDWINDOW_ENUM(Kind, kSigned, kUnsigned, kFloat, kComplex);
NDWINDOW_TABLE(DType, kDTypeTraits, dtype, kind, width, part);
NDWINDOW_STRUCT(Array, storage, dtype, shape, strides, offset, overflow);

/// How a Scalar crosses: the real and imaginary parts, or the low and high 32 bits of a 64-bit integer.
struct ScalarParts {
  DType dtype;
  double first;
  double second;
};
NDWINDOW_STRUCT(ScalarParts, dtype, first, second);

NDWINDOW_SCALAR(half_value, bits);
NDWINDOW_KERNEL(arange, start, step, out);
NDWINDOW_KERNEL(divide_ticks, ticks, per_unit, out);
NDWINDOW_KERNEL(copy, from, to);
NDWINDOW_KERNEL(copy_scaled, from, scale, bias, to);

}  // namespace ndwindow::schema
