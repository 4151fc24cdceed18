// Refusing the values that a conversion to integers would clamp.
#pragma once

#include "array/context.hpp"
#include "array/dtype.hpp"

namespace ndwindow {

/// What becomes of a value that an integer dtype cannot hold once it is rounded half to even.
enum class Overflow : uint8_t {
  kError,         ///< The call fails with kDoesNotFit.
  kClamp,         ///< It becomes the nearest value that fits, and NaN becomes 0.
  kClampNumbers,  ///< The same, except that NaN is a failure.
};

/// Fails on the first of `count` adjacent values that `overflow` does not let into `to`. With `skips_nan` the caller
/// has its own use for NaN. It reads nothing where every value of `from` fits.
void check_fit(Context& context, DType from, const void* values, Offset count, DType to, Overflow overflow,
               bool skips_nan = false);

/// `convert` after `check_fit`. It writes nothing after a failure.
void convert_checked(Context& context, DType from_dtype, const void* from, DType to_dtype, void* to, Offset count,
                     Overflow overflow);

}  // namespace ndwindow
