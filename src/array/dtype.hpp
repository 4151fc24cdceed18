// The element types, and conversion between them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>

#include "array/dims.hpp"
#include "array/table.hpp"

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
  kFloat16,
  kFloat32,
  kFloat64,
  kComplex64,
  kComplex128,
};

enum class Kind : uint8_t { kSigned, kUnsigned, kFloat, kComplex };

struct DTypeTraits {
  DType dtype;
  const char* name;  ///< NumPy's.
  Kind kind;
  uint8_t width;  ///< Bytes in one element.
  DType part;     ///< The type of a complex dtype's two parts; any other dtype itself.
};

inline constexpr DTypeTraits kDTypeTraits[] = {
    {DType::kInt8, "int8", Kind::kSigned, 1, DType::kInt8},
    {DType::kUint8, "uint8", Kind::kUnsigned, 1, DType::kUint8},
    {DType::kInt16, "int16", Kind::kSigned, 2, DType::kInt16},
    {DType::kUint16, "uint16", Kind::kUnsigned, 2, DType::kUint16},
    {DType::kInt32, "int32", Kind::kSigned, 4, DType::kInt32},
    {DType::kUint32, "uint32", Kind::kUnsigned, 4, DType::kUint32},
    {DType::kInt64, "int64", Kind::kSigned, 8, DType::kInt64},
    {DType::kUint64, "uint64", Kind::kUnsigned, 8, DType::kUint64},
    {DType::kFloat16, "float16", Kind::kFloat, 2, DType::kFloat16},
    {DType::kFloat32, "float32", Kind::kFloat, 4, DType::kFloat32},
    {DType::kFloat64, "float64", Kind::kFloat, 8, DType::kFloat64},
    {DType::kComplex64, "complex64", Kind::kComplex, 8, DType::kFloat32},
    {DType::kComplex128, "complex128", Kind::kComplex, 16, DType::kFloat64},
};

inline constexpr auto kTraitsByDType = indexed_by(kDTypeTraits, &DTypeTraits::dtype);

constexpr const DTypeTraits& traits_of(DType dtype) { return kTraitsByDType[static_cast<size_t>(dtype)]; }

/// Bytes in one element.
constexpr Offset width_of(DType dtype) { return traits_of(dtype).width; }
constexpr bool is_integer(DType dtype) {
  return traits_of(dtype).kind == Kind::kSigned || traits_of(dtype).kind == Kind::kUnsigned;
}
constexpr bool is_complex(DType dtype) { return traits_of(dtype).kind == Kind::kComplex; }
constexpr DType part_of(DType dtype) { return traits_of(dtype).part; }

/// The dtype of this kind and width in bytes, if there is one.
constexpr std::optional<DType> find_dtype(Kind kind, Offset width) {
  for (const DTypeTraits& traits : kDTypeTraits) {
    if (traits.kind == kind && traits.width == width) return traits.dtype;
  }
  return std::nullopt;
}

/// The dtype of a built-in number type.
template <class T>
consteval DType dtype_of() {
  constexpr Kind kIntegerKind = std::is_signed_v<T> ? Kind::kSigned : Kind::kUnsigned;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a type without a dtype fails to compile.
  return *find_dtype(std::is_floating_point_v<T> ? Kind::kFloat : kIntegerKind, sizeof(T));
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
