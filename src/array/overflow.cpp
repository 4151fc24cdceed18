#include "array/overflow.hpp"

#include "simd.hpp"

namespace ndwindow {
namespace {

/// The values of an integer dtype: those of `bits` binary digits, and if it is signed their complements too.
struct Digits {
  int bits;
  bool is_signed;

  explicit Digits(DType dtype) : is_signed(traits_of(dtype).kind == Kind::kSigned) {
    bits = static_cast<int>(8 * width_of(dtype)) - (is_signed ? 1 : 0);
  }
};

/// The index of the first value for which `misfits` gives other than 0, or `count`. It takes a vector.
template <class T, class Misfits>
Offset find_misfit(const T* values, Offset count, Misfits misfits) {
  constexpr Offset kVectors = 4;
  constexpr Offset kBlock = kVectors * simd::kLanes<T>;
  Offset i = 0;
  for (; i + kBlock <= count; i += kBlock) {
    decltype(misfits(simd::Vec<T>{})) found{};
    simd::unroll<kVectors>([&](Offset k) { found |= misfits(simd::load(values + i + k * simd::kLanes<T>)); });
    if (simd::any(found)) break;
  }
  while (i < count && !simd::any(misfits(simd::splat(values[i])))) ++i;
  return i;
}

/// The range that two integer dtypes share has a power of two of values. So a value lies outside it where its distance
/// from the least has a higher bit set, and one loop serves signed and unsigned words.
template <class Word>
Offset find_integer_misfit(const void* values, Offset count, Digits from, Digits to) {
  const int bits = std::min(from.bits, to.bits);
  const bool is_signed = from.is_signed && to.is_signed;
  const auto negated_least = simd::splat(static_cast<Word>(is_signed ? uint64_t{1} << bits : 0));
  const auto higher_bits = simd::splat(static_cast<Word>(~uint64_t{0} << (bits + (is_signed ? 1 : 0))));
  return find_misfit(static_cast<const Word*>(values), count,
                     [=](simd::Vec<Word> value) { return (value + negated_least) & higher_bits; });
}

void check_integers(Context& context, DType from, const void* values, Offset count, DType to) {
  const Digits source(from);
  const Digits target(to);
  if (source.bits <= target.bits && (target.is_signed || !source.is_signed)) return;
  const Offset width = width_of(from);
  const auto find = width == 1   ? find_integer_misfit<uint8_t>
                    : width == 2 ? find_integer_misfit<uint16_t>
                    : width == 4 ? find_integer_misfit<uint32_t>
                                 : find_integer_misfit<uint64_t>;
  const Offset found = find(values, count, source, target);
  if (found == count) return;
  Scalar value{.dtype = from};
  std::memcpy(value.bytes, static_cast<const std::byte*>(values) + found * width, width);
  if (source.is_signed) return context.refuse(Misfit::of_integer(value.get<int64_t>(), to));
  context.refuse(Misfit::of_integer(value.get<uint64_t>(), to));
}

template <class T>
void check_floats(Context& context, const T* values, Offset count, DType to, bool refuses_numbers, bool refuses_nan) {
  const Digits target(to);
  const double beyond = 2 * static_cast<double>(uint64_t{1} << (target.bits - 1));
  // The least integer is even and the greatest odd, so a tie rounds into the range at its low end and out of it at its
  // high end. Where T is too coarse for the halves, they round to the same effect. Nothing compares with NaN.
  const auto low = simd::splat(static_cast<T>(refuses_numbers ? (target.is_signed ? -beyond : 0) - 0.5 : kNaN));
  const auto high = simd::splat(static_cast<T>(refuses_numbers ? beyond - 0.5 : kNaN));
  const auto nan_mask = simd::Mask<T>{} - (refuses_nan ? 1 : 0);
  const Offset found = find_misfit(values, count, [=](simd::Vec<T> value) {
    return (value < low) | (value >= high) | (nan_mask & ~simd::is_number(value));
  });
  if (found < count) context.refuse({values[found], 0, to});
}

}  // namespace

void check_fit(Context& context, DType from, const void* values, Offset count, DType to, Overflow overflow,
               bool skips_nan) {
  if (!context.ok() || !is_integer(to) || overflow == Overflow::kClamp) return;
  const bool refuses_numbers = overflow == Overflow::kError;
  if (from == DType::kFloat64) {
    check_floats(context, static_cast<const double*>(values), count, to, refuses_numbers, !skips_nan);
  } else if (from == DType::kFloat32) {
    check_floats(context, static_cast<const float*>(values), count, to, refuses_numbers, !skips_nan);
  } else if (from == DType::kFloat16) {
    constexpr Offset kBlock = 512;
    float floats[kBlock];
    for (Offset done = 0; done < count; done += kBlock) {
      const Offset some = std::min(kBlock, count - done);
      convert(from, static_cast<const uint16_t*>(values) + done, DType::kFloat32, floats, some);
      check_fit(context, DType::kFloat32, floats, some, to, overflow, skips_nan);
    }
  } else if (refuses_numbers) {
    check_integers(context, from, values, count, to);
  }
}

void convert_checked(Context& context, DType from_dtype, const void* from, DType to_dtype, void* to, Offset count,
                     Overflow overflow) {
  check_fit(context, from_dtype, from, count, to_dtype, overflow);
  if (context.ok()) convert(from_dtype, from, to_dtype, to, count);
}

}  // namespace ndwindow
