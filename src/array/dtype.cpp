#include "array/dtype.hpp"

#include <array>
#include <cassert>

#include "array/half.hpp"
#include "array/saturate.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

using simd::F32;
using simd::F64;
using simd::I32;

template <class T>
constexpr bool kFitsInt32 = std::is_integral_v<T> && (sizeof(T) < 4 || std::is_same_v<T, int32_t>);

template <class To>
void store_four(To* to, I32 values) {
  if constexpr (kFitsInt32<To>) {
    simd::store_narrowed(to, values);
  } else if constexpr (std::is_same_v<To, float>) {
    simd::store(to, __builtin_convertvector(values, F32));
  } else if constexpr (std::is_same_v<To, double>) {
    simd::store(to, simd::low_to_f64(values));
    simd::store(to + 2, simd::low_to_f64(__builtin_shufflevector(values, values, 2, 3, 2, 3)));
  } else {
    if constexpr (std::is_unsigned_v<To>) values = simd::max(values, I32{});
    if constexpr (sizeof(To) == 4) {
      simd::store(to, values);
    } else {
      simd::store(to, simd::zip<int32_t, 0>(values, values >> 31));
      simd::store(to + 2, simd::zip<int32_t, 1>(values, values >> 31));
    }
  }
}

/// Converts `count` elements, a multiple of four.
template <class From, class To>
void convert_fours(const void* source, void* target, Offset count) {
  const auto* from = static_cast<const From*>(source);
  const From* const end = from + count;
  auto* to = static_cast<To*>(target);
  constexpr bool kFromFloat = std::is_floating_point_v<From>;
  if constexpr (kFromFloat && std::is_floating_point_v<To>) {
    const auto convert_four = [&](Offset at) {
      if constexpr (sizeof(From) == 4) {
        simd::store(to + at, simd::load_promoted(from + at));
        simd::store(to + at + 2, simd::load_promoted(from + at + 2));
      } else {
        simd::store(to + at, simd::demote(simd::load(from + at), simd::load(from + at + 2)));
      }
    };
    // Every statistic of float32 data comes through here twice.
    for (; end - from >= 16; from += 16, to += 16) simd::unroll<4>([&](Offset k) { convert_four(4 * k); });
    for (; from != end; from += 4, to += 4) convert_four(0);
  } else if constexpr (kFitsInt32<From> || (kFromFloat && kFitsInt32<To>)) {
    for (; from != end; from += 4, to += 4) {
      if constexpr (kFitsInt32<From>) {
        store_four(to, simd::load_widened(from));
      } else if constexpr (sizeof(From) == 4) {
        store_four(to, simd::round_to_i32(simd::load(from)));
      } else {
        store_four(to, simd::round_to_i32(simd::load(from), simd::load(from + 2)));
      }
    }
  } else {
    for (; from != end; ++from, ++to) *to = saturate<To>(*from);
  }
}

using Converter = void (*)(const void*, void*, Offset);

constexpr size_t kDTypes = std::size(kDTypeTraits);
/// By the values of the two dtypes. It is null for equal ones, for float16, and for complex ones, whose parts are
/// converted.
using Converters = std::array<std::array<Converter, kDTypes>, kDTypes>;

template <class From, class To>
constexpr void enter_converter(Converters& table) {
  if constexpr (!std::is_same_v<From, To>) {
    table[static_cast<size_t>(dtype_of<From>())][static_cast<size_t>(dtype_of<To>())] = convert_fours<From, To>;
  }
}

template <class... Reals>
constexpr Converters converters_among() {
  Converters table{};
  const auto enter_all_from = [&]<class From>(From /*example*/) { (enter_converter<From, Reals>(table), ...); };
  (enter_all_from(Reals{}), ...);
  return table;
}

constexpr Converters kConverters =
    converters_among<int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t, float, double>();

/// Converts `count` elements, a multiple of four, between two real dtypes that differ.
void convert_whole(DType from_dtype, const std::byte* from, DType to_dtype, std::byte* to, Offset count) {
  const bool from_half = from_dtype == DType::kFloat16;
  if (!from_half && to_dtype != DType::kFloat16) {
    return kConverters[static_cast<size_t>(from_dtype)][static_cast<size_t>(to_dtype)](from, to, count);
  }
  if (to_dtype == DType::kFloat32) {
    return widen_halves(reinterpret_cast<const uint16_t*>(from), reinterpret_cast<float*>(to), count);
  }
  if (from_dtype == DType::kFloat32) {
    return round_to_halves(reinterpret_cast<const float*>(from), reinterpret_cast<uint16_t*>(to), count);
  }
  if (from_dtype == DType::kFloat64) {
    return round_to_halves(reinterpret_cast<const double*>(from), reinterpret_cast<uint16_t*>(to), count);
  }
  // float32 holds every half, and every integer that does not become an infinite one, so nothing is rounded twice.
  constexpr Offset kBlock = 512;
  alignas(16) std::byte floats[kBlock * sizeof(float)];
  for (Offset done = 0; done < count; done += kBlock) {
    const Offset block = std::min(kBlock, count - done);
    convert_whole(from_dtype, from + done * width_of(from_dtype), DType::kFloat32, floats, block);
    convert_whole(DType::kFloat32, floats, to_dtype, to + done * width_of(to_dtype), block);
  }
}

void convert_real(DType from_dtype, const std::byte* from, DType to_dtype, std::byte* to, Offset count) {
  const Offset from_width = width_of(from_dtype);
  const Offset to_width = width_of(to_dtype);
  if (from_dtype == to_dtype) {
    std::memcpy(to, from, count * to_width);
    return;
  }
  const Offset whole = count / 4 * 4;
  convert_whole(from_dtype, from, to_dtype, to, whole);
  if (whole == count) return;
  alignas(16) std::byte tail_from[32] = {};
  alignas(16) std::byte tail_to[32];
  std::memcpy(tail_from, from + whole * from_width, (count - whole) * from_width);
  convert_whole(from_dtype, tail_from, to_dtype, tail_to, 4);
  std::memcpy(to + whole * to_width, tail_to, (count - whole) * to_width);
}

/// Turns `count` reals at the start of `values` into complex numbers.
template <class Bits>
void add_imaginary_zeros(std::byte* values, Offset count) {
  for (Offset i = count - 1; i >= 0; --i) {
    simd::store(values + 2 * i * sizeof(Bits), simd::load_as<Bits>(values + i * sizeof(Bits)));
    simd::store(values + (2 * i + 1) * sizeof(Bits), Bits{0});
  }
}

template <class T>
bool any_nan(const T* values, Offset count) {
  constexpr Offset kLanes = simd::kLanes<T>;
  constexpr Offset kBlock = 16 * kLanes;
  Offset i = 0;
  for (; i + kBlock <= count; i += kBlock) {
    // Sums find the blocks worth a look with one operation a vector. Infinities of both signs also give NaN.
    simd::Vec<T> sums[4];
    simd::unroll<16>([&](auto k) {
      const auto value = simd::load(values + i + k * kLanes);
      sums[k % 4] = k < 4 ? value : sums[k % 4] + value;
    });
    if (!simd::any(~simd::is_number((sums[0] + sums[1]) + (sums[2] + sums[3])))) continue;
    if (std::any_of(values + i, values + i + kBlock, [](T value) { return std::isnan(value); })) return true;
  }
  return std::any_of(values + i, values + count, [](T value) { return std::isnan(value); });
}

}  // namespace

void convert(DType from_dtype, const void* from, DType to_dtype, void* to, Offset count) {
  assert(!is_complex(from_dtype) || is_complex(to_dtype));
  auto* target = static_cast<std::byte*>(to);
  const Offset parts = is_complex(from_dtype) ? 2 * count : count;
  convert_real(part_of(from_dtype), static_cast<const std::byte*>(from), part_of(to_dtype), target, parts);
  if (is_complex(from_dtype)) return;
  if (to_dtype == DType::kComplex64) add_imaginary_zeros<uint32_t>(target, count);
  if (to_dtype == DType::kComplex128) add_imaginary_zeros<uint64_t>(target, count);
}

bool has_nan(DType dtype, const void* values, Offset count) {
  if (is_integer(dtype)) return false;
  if (dtype == DType::kFloat16) return any_half_is_nan(static_cast<const uint16_t*>(values), count);
  const Offset parts = is_complex(dtype) ? 2 * count : count;
  return part_of(dtype) == DType::kFloat32 ? any_nan(static_cast<const float*>(values), parts)
                                           : any_nan(static_cast<const double*>(values), parts);
}

}  // namespace ndwindow
