// 128-bit vectors: the only file with intrinsics. The types are the compiler's own, so arithmetic and comparison
// operators work on them, and the same kernels build for SIMD128 and for the native machine.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "array/saturate.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace ndwindow::simd {

template <class T>
struct VectorOf {
  typedef T Type __attribute__((vector_size(16)));  // NOLINT(modernize-use-using): GCC drops it from an alias.
};
template <class T>
using Vec = typename VectorOf<T>::Type;
/// What comparing two Vec<T> gives: integer lanes of all ones (-1) or all zeros.
template <class T>
using Mask = decltype(Vec<T>{} == Vec<T>{});
template <class T>
inline constexpr int kLanes = 16 / sizeof(T);

/// The most running totals that a loop keeps in registers. V8 loads all of a turn's vectors before it uses any, and has
/// 15 registers on x86.
inline constexpr size_t kMostTotals = 6;

using F32 = Vec<float>;
using F64 = Vec<double>;
using I32 = Vec<int32_t>;
using I64 = Vec<int64_t>;
using U8 = Vec<uint8_t>;

/// Reads any plain value from any alignment.
template <class V>
inline V load_as(const void* from) {
  V value;
  std::memcpy(&value, from, sizeof(V));
  return value;
}
template <class T>
inline Vec<T> load(const T* from) {
  return load_as<Vec<T>>(from);
}
template <class V>
inline void store(void* to, V value) {
  std::memcpy(to, &value, sizeof(V));
}
template <class To, class From>
inline To bits_as(From value) {
  return __builtin_bit_cast(To, value);
}

template <class T>
inline Vec<T> splat(T value) {
  return [value]<size_t... kLane>(std::index_sequence<kLane...>) {
    return Vec<T>{(static_cast<void>(kLane), value)...};
  }(std::make_index_sequence<kLanes<T>>());
}

/// `value` where the mask is set, and zero elsewhere.
template <class M, class V>
inline V keep(M mask, V value) {
  return bits_as<V>(mask & bits_as<M>(value));
}
template <class M, class V>
inline V select(M mask, V if_set, V otherwise) {
  return bits_as<V>((mask & bits_as<M>(if_set)) | (~mask & bits_as<M>(otherwise)));
}
template <class V>
inline auto is_number(V value) {
  return value == value;  // NOLINT(misc-redundant-expression)
}

inline F64 abs(F64 value) { return bits_as<F64>(bits_as<I64>(value) & INT64_MAX); }

/// The lesser lane by lane. Where either is NaN it gives `a`, so a NaN in `b` is skipped.
template <class V>
inline V min(V a, V b) {
  return b < a ? b : a;
}
/// The greater lane by lane, with the same rule for NaN.
template <class V>
inline V max(V a, V b) {
  return a < b ? b : a;
}

/// Interleaves the low (kHalf 0) or high (1) halves of two vectors.
template <class T, int kHalf>
inline Vec<T> zip(Vec<T> a, Vec<T> b) {
  return [&]<size_t... kLane>(std::index_sequence<kLane...>) {
    return __builtin_shufflevector(a, b, (kHalf * kLanes<T> / 2 + kLane / 2 + kLane % 2 * kLanes<T>)...);
  }(std::make_index_sequence<kLanes<T>>());
}
template <class T>
inline Vec<T> reverse(Vec<T> value) {
  return [&]<size_t... kLane>(std::index_sequence<kLane...>) {
    return __builtin_shufflevector(value, value, (kLanes<T> - 1 - kLane)...);
  }(std::make_index_sequence<kLanes<T>>());
}

/// Calls `body(std::integral_constant<size_t, i>)` for i from 0 to kCount - 1, so that arrays stay in registers.
template <size_t kCount, class Body>
[[gnu::always_inline]] inline void unroll(Body body) {
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) __attribute__((always_inline)) {
    (body(std::integral_constant<size_t, kIndex>()), ...);
  }(std::make_index_sequence<kCount>());
}

// The rest has one instruction in SIMD128 and no operator. Natively each is a loop over the lanes.
#ifdef __wasm_simd128__

inline v128_t raw(auto value) { return bits_as<v128_t>(value); }

inline F32 min(F32 a, F32 b) { return bits_as<F32>(wasm_f32x4_pmin(raw(a), raw(b))); }
inline F32 max(F32 a, F32 b) { return bits_as<F32>(wasm_f32x4_pmax(raw(a), raw(b))); }
inline F64 min(F64 a, F64 b) { return bits_as<F64>(wasm_f64x2_pmin(raw(a), raw(b))); }
inline F64 max(F64 a, F64 b) { return bits_as<F64>(wasm_f64x2_pmax(raw(a), raw(b))); }
inline U8 min(U8 a, U8 b) { return bits_as<U8>(wasm_u8x16_min(raw(a), raw(b))); }
inline U8 max(U8 a, U8 b) { return bits_as<U8>(wasm_u8x16_max(raw(a), raw(b))); }
inline bool any(auto mask) { return wasm_v128_any_true(raw(mask)); }
inline uint32_t top_bits(Mask<int8_t> mask) { return wasm_i8x16_bitmask(raw(mask)); }
inline uint32_t top_bits(Mask<int16_t> low, Mask<int16_t> high) {
  return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(raw(low), raw(high)));
}
inline uint32_t top_bits(Mask<int32_t> a, Mask<int32_t> b, Mask<int32_t> c, Mask<int32_t> d) {
  return wasm_i8x16_bitmask(
      wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(raw(a), raw(b)), wasm_i16x8_narrow_i32x4(raw(c), raw(d))));
}
inline F64 sqrt(F64 value) { return bits_as<F64>(wasm_f64x2_sqrt(raw(value))); }
inline F64 load_promoted(const float* from) {
  return bits_as<F64>(wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(from)));
}
inline F64 load_apart(const double* from, std::ptrdiff_t gap) {
  return bits_as<F64>(wasm_v128_load64_lane(from + gap, wasm_v128_load64_zero(from), 1));
}
inline void store_apart(double* to, std::ptrdiff_t gap, F64 value) {
  wasm_v128_store64_lane(to, raw(value), 0);
  wasm_v128_store64_lane(to + gap, raw(value), 1);
}
inline F64 low_to_f64(I32 value) { return bits_as<F64>(wasm_f64x2_convert_low_i32x4(raw(value))); }
inline F32 demote(F64 low, F64 high) {
  return bits_as<F32>(
      wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(raw(low)), wasm_f32x4_demote_f64x2_zero(raw(high)), 0, 2));
}
inline I32 round_to_i32(F32 value) { return bits_as<I32>(wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest(raw(value)))); }
inline I32 round_to_i32(F64 low, F64 high) {
  const auto half = [](F64 value) { return wasm_i32x4_trunc_sat_f64x2_zero(wasm_f64x2_nearest(raw(value))); };
  return bits_as<I32>(wasm_i64x2_shuffle(half(low), half(high), 0, 2));
}
template <class T>
inline I32 load_widened(const T* from) {
  if constexpr (std::is_same_v<T, int8_t>) {
    return bits_as<I32>(wasm_i32x4_extend_low_i16x8(wasm_i16x8_extend_low_i8x16(wasm_v128_load32_zero(from))));
  } else if constexpr (std::is_same_v<T, uint8_t>) {
    return bits_as<I32>(wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from))));
  } else if constexpr (sizeof(T) == 2) {
    return bits_as<I32>(std::is_signed_v<T> ? wasm_i32x4_load16x4(from) : wasm_u32x4_load16x4(from));
  } else {
    return load(from);
  }
}
template <class T>
inline void store_narrowed(T* to, I32 value) {
  const v128_t halves = std::is_same_v<T, uint16_t> ? wasm_u16x8_narrow_i32x4(raw(value), raw(value))
                                                    : wasm_i16x8_narrow_i32x4(raw(value), raw(value));
  if constexpr (sizeof(T) == 1) {
    wasm_v128_store32_lane(
        to, std::is_signed_v<T> ? wasm_i8x16_narrow_i16x8(halves, halves) : wasm_u8x16_narrow_i16x8(halves, halves), 0);
  } else if constexpr (sizeof(T) == 2) {
    wasm_v128_store64_lane(to, halves, 0);
  } else {
    store(to, value);
  }
}

#else

inline bool any(auto mask) { return (bits_as<I64>(mask)[0] | bits_as<I64>(mask)[1]) != 0; }
/// Bit i is set where lane i is.
inline uint32_t top_bits(Mask<int8_t> mask) {
  uint32_t bits = 0;
  for (int lane = 0; lane < 16; ++lane) bits |= static_cast<uint32_t>(mask[lane] != 0) << lane;
  return bits;
}
inline uint32_t top_bits(Mask<int16_t> low, Mask<int16_t> high) {
  uint32_t bits = 0;
  for (int lane = 0; lane < 8; ++lane) {
    bits |= (static_cast<uint32_t>(low[lane] != 0) | static_cast<uint32_t>(high[lane] != 0) << 8) << lane;
  }
  return bits;
}
inline uint32_t top_bits(Mask<int32_t> a, Mask<int32_t> b, Mask<int32_t> c, Mask<int32_t> d) {
  uint32_t bits = 0;
  for (int lane = 0; lane < 4; ++lane) {
    bits |= static_cast<uint32_t>((a[lane] & 0x1) | (b[lane] & 0x10) | (c[lane] & 0x100) | (d[lane] & 0x1000)) << lane;
  }
  return bits;
}
inline F64 sqrt(F64 value) { return F64{std::sqrt(value[0]), std::sqrt(value[1])}; }
/// Two floats as doubles.
inline F64 load_promoted(const float* from) { return F64{from[0], from[1]}; }
/// Two lanes that lie `gap` elements apart.
inline F64 load_apart(const double* from, std::ptrdiff_t gap) { return F64{from[0], from[gap]}; }
inline void store_apart(double* to, std::ptrdiff_t gap, F64 value) {
  to[0] = value[0];
  to[gap] = value[1];
}
inline F64 low_to_f64(I32 value) { return F64{static_cast<double>(value[0]), static_cast<double>(value[1])}; }
inline F32 demote(F64 low, F64 high) {
  return F32{saturate<float>(low[0]), saturate<float>(low[1]), saturate<float>(high[0]), saturate<float>(high[1])};
}
/// Rounds as `saturate` does.
inline I32 round_to_i32(F64 low, F64 high) {
  const auto round = saturate<int32_t, double>;
  return I32{round(low[0]), round(low[1]), round(high[0]), round(high[1])};
}
inline I32 round_to_i32(F32 value) { return round_to_i32(F64{value[0], value[1]}, F64{value[2], value[3]}); }
/// Four integers of a type that int32 holds.
template <class T>
inline I32 load_widened(const T* from) {
  return I32{from[0], from[1], from[2], from[3]};
}
/// Four integers into such a type, saturating.
template <class T>
inline void store_narrowed(T* to, I32 value) {
  for (int lane = 0; lane < 4; ++lane) to[lane] = saturate<T>(static_cast<int32_t>(value[lane]));
}

#endif

}  // namespace ndwindow::simd
