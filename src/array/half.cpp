#include "array/half.hpp"

#include "simd.hpp"

namespace ndwindow {
namespace {

using simd::bits_as;
using simd::F32;
using simd::F64;
using simd::I32;

// The bits of a half.
constexpr int32_t kSign = 0x8000;
constexpr int32_t kHalfInfinity = 0x7c00;
constexpr int32_t kQuietNan = 0x7e00;
constexpr int32_t kLeastNormal = 0x0400;
constexpr int32_t kFraction = kLeastNormal - 1;

constexpr int32_t kFloatInfinity = 0x7f800000;
/// How many more bits of fraction a float has than a half.
constexpr int kExtraBits = 13;
/// The difference of the two exponent biases, in its place among a float's bits.
constexpr int32_t kRebias = (127 - 15) << 23;
/// The spacing of subnormal halves, which is also that of the floats from one half to one.
constexpr float kLeastSubnormal = 0x1p-24F;

F32 floats_of(I32 halves) {
  const I32 magnitude = halves & (kSign - 1);
  const I32 shifted = magnitude << kExtraBits;
  const F32 subnormal = __builtin_convertvector(magnitude, F32) * kLeastSubnormal;
  const I32 finite = simd::select(magnitude < kLeastNormal, bits_as<I32>(subnormal), shifted + kRebias);
  return bits_as<F32>(simd::select(magnitude < kHalfInfinity, finite, shifted | kFloatInfinity) | (halves & kSign)
                                                                                                      << 16);
}

I32 halves_of(F32 floats) {
  const I32 magnitude = bits_as<I32>(floats) & INT32_MAX;
  const I32 kept = magnitude >> kExtraBits;
  // Just under half a unit, and the rest of it where the kept bits are odd, carries as ties to even would.
  constexpr int32_t kUnderHalf = (1 << (kExtraBits - 1)) - 1;
  const I32 bounded = simd::min(magnitude, simd::splat(kRebias + (kHalfInfinity << kExtraBits)));
  const I32 normal = (bounded - kRebias + kUnderHalf + (kept & 1)) >> kExtraBits;
  // Adding one half leaves the processor to round to a multiple of kLeastSubnormal.
  const I32 subnormal = bits_as<I32>(bits_as<F32>(magnitude) + 0.5F) - bits_as<int32_t>(0.5F);
  const I32 number = simd::select(magnitude < kRebias + (kLeastNormal << kExtraBits), subnormal, normal);
  const I32 sign = (bits_as<I32>(floats) >> 16) & kSign;
  return simd::select(magnitude > kFloatInfinity, (kept & kFraction) | kQuietNan, number) | sign;
}

/// Cuts to a float's precision, and sets the last bit if anything was lost. A later rounding to far fewer bits then
/// gives what it would have given for the whole value (Boldo and Melquiond 2008, rounding to odd).
F64 rounded_to_odd(F64 values) {
  constexpr uint64_t kLost = (uint64_t{1} << (52 - 23)) - 1;
  const auto bits = bits_as<simd::Vec<uint64_t>>(values);
  return bits_as<F64>((bits | ((bits & kLost) + kLost)) & ~kLost);
}

}  // namespace

void widen_halves(const uint16_t* from, float* to, Offset count) {
  for (Offset i = 0; i < count; i += 4) simd::store(to + i, floats_of(simd::load_widened(from + i)));
}

void round_to_halves(const float* from, uint16_t* to, Offset count) {
  for (Offset i = 0; i < count; i += 4) simd::store_narrowed(to + i, halves_of(simd::load(from + i)));
}

void round_to_halves(const double* from, uint16_t* to, Offset count) {
  for (Offset i = 0; i < count; i += 4) {
    const F32 floats = simd::demote(rounded_to_odd(simd::load(from + i)), rounded_to_odd(simd::load(from + i + 2)));
    simd::store_narrowed(to + i, halves_of(floats));
  }
}

bool any_half_is_nan(const uint16_t* halves, Offset count) {
  return std::any_of(halves, halves + count, [](uint16_t bits) { return (bits & (kSign - 1)) > kHalfInfinity; });
}

double half_value(int bits) { return floats_of(I32{bits})[0]; }

}  // namespace ndwindow
