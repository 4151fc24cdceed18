// The twelve element types, and conversion between them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "array/dims.hpp"

namespace ndwindow {

enum class DType : uint8_t {
  kInt8,
  kUint8,
  kInt16,
  kUint16,
  kInt32,
  kUint32,
  kInt64,
  kUint64,
  kFloat32,
  kFloat64,
  kComplex64,
  kComplex128,
};

/// Bytes in one element.
inline Offset width_of(DType dtype) {
  static constexpr uint8_t kWidths[] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 8, 16};
  return kWidths[static_cast<int>(dtype)];
}
inline bool is_integer(DType dtype) { return dtype < DType::kFloat32; }
inline bool is_complex(DType dtype) { return dtype > DType::kFloat64; }
/// The type of a complex dtype's two parts; any other dtype itself.
inline DType part_of(DType dtype) {
  if (!is_complex(dtype)) return dtype;
  return dtype == DType::kComplex64 ? DType::kFloat32 : DType::kFloat64;
}

template <class T>
constexpr DType dtype_of() {
  if constexpr (std::is_floating_point_v<T>) return sizeof(T) == 4 ? DType::kFloat32 : DType::kFloat64;
  return static_cast<DType>(2 * __builtin_ctz(sizeof(T)) + static_cast<int>(std::is_unsigned_v<T>));
}

/// Converts `count` adjacent elements by the rule of `saturate`. The two ranges are aligned for their types and do
/// not overlap. A complex `from_dtype` needs a complex `to_dtype`.
void convert(DType from_dtype, const void* from, DType to_dtype, void* to, Offset count);

/// Whether any of `count` adjacent elements is NaN, in either part if they are complex.
bool has_nan(DType dtype, const void* values, Offset count);

/// One element of any dtype.
struct Scalar {
  alignas(8) std::byte bytes[16] = {};
  DType dtype = DType::kFloat64;

  template <class T>
  static Scalar of(T value) {
    Scalar scalar{.dtype = dtype_of<T>()};
    std::memcpy(scalar.bytes, &value, sizeof(T));
    return scalar;
  }
  Scalar as(DType other) const {
    Scalar scalar{.dtype = other};
    convert(dtype, bytes, other, scalar.bytes, 1);
    return scalar;
  }
  template <class T>
  T get() const {
    T value;
    std::memcpy(&value, as(dtype_of<T>()).bytes, sizeof(T));
    return value;
  }
};

}  // namespace ndwindow
