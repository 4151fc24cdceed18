#include "support/elements.hpp"

#include <cfloat>
#include <cmath>

namespace ndwindow::test {
namespace {

bool is_signed(DType dtype) {
  return dtype == DType::kInt8 || dtype == DType::kInt16 || dtype == DType::kInt32 || dtype == DType::kInt64;
}

double value_of_half(int bits) {
  const int exponent = bits >> 10 & 31;
  const double fraction = bits & 1023;
  const double sign = bits >= 0x8000 ? -1 : 1;
  if (exponent == 31) return fraction == 0 ? sign * kInfinity : kNaN;
  return sign * (exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25));
}

/// Finds the neighbours of the value among the halves, whose bits ascend with them.
uint16_t nearest_half(double value) {
  constexpr int kInfinite = 0x7c00;
  if (std::isnan(value)) return 0x7e00;
  const double size = std::abs(value);
  int below = 0;
  for (int bit = 0x4000; bit > 0; bit /= 2) {
    if (below + bit < kInfinite && value_of_half(below + bit) <= size) below += bit;
  }
  const double middle = (value_of_half(below) + (below + 1 == kInfinite ? 0x1p16 : value_of_half(below + 1))) / 2;
  const bool goes_up = size > middle || (size == middle && below % 2 != 0);
  return static_cast<uint16_t>((std::signbit(value) ? 0x8000 : 0) + below + (goes_up ? 1 : 0));
}

double part(const Scalar& value, int index) {
  if (value.dtype == DType::kFloat16) {
    return value_of_half(std::to_integer<int>(value.bytes[0]) + 256 * std::to_integer<int>(value.bytes[1]));
  }
  float singles[2];
  double doubles[2];
  std::memcpy(singles, value.bytes, sizeof(singles));
  std::memcpy(doubles, value.bytes, sizeof(doubles));
  return part_of(value.dtype) == DType::kFloat32 ? singles[index] : doubles[index];
}

Whole rounded(double value) {
  if (std::isnan(value)) return 0;
  if (std::abs(value) >= 0x1p52) return static_cast<Whole>(std::clamp(value, -0x1p100, 0x1p100));
  const double below = std::floor(value);
  const auto result = static_cast<Index>(below);
  return value > below + 0.5 || (value == below + 0.5 && result % 2 != 0) ? result + 1 : result;
}

bool is_same_number(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

}  // namespace

Whole whole(const Scalar& value) {
  uint64_t bits = 0;
  std::memcpy(&bits, value.bytes, sizeof(bits));
  const Whole modulus = Whole{1} << 8 * width_of(value.dtype);
  const Whole magnitude = bits & (modulus - 1);
  return is_signed(value.dtype) && magnitude >= modulus / 2 ? magnitude - modulus : magnitude;
}

double real(const Scalar& value) {
  return is_integer(value.dtype) ? static_cast<double>(whole(value)) : part(value, 0);
}

double imaginary(const Scalar& value) { return is_complex(value.dtype) ? part(value, 1) : 0; }

Scalar element(DType dtype, double real_part, double imaginary_part) {
  if (is_integer(dtype)) return whole_element(dtype, rounded(real_part));
  const double doubles[] = {real_part, is_complex(dtype) ? imaginary_part : 0};
  const float singles[] = {static_cast<float>(doubles[0]), static_cast<float>(doubles[1])};
  Scalar result{.dtype = dtype};
  if (dtype == DType::kFloat16) {
    const uint16_t bits = nearest_half(real_part);
    std::memcpy(result.bytes, &bits, sizeof(bits));
  } else if (part_of(dtype) == DType::kFloat32) {
    std::memcpy(result.bytes, singles, sizeof(singles));
  } else {
    std::memcpy(result.bytes, doubles, sizeof(doubles));
  }
  return result;
}

Scalar whole_element(DType dtype, Whole value) {
  // Straight to float, since going through double would round twice.
  if (part_of(dtype) == DType::kFloat32) return element(dtype, static_cast<float>(value));
  if (!is_integer(dtype)) return element(dtype, static_cast<double>(value));
  const Whole modulus = Whole{1} << 8 * width_of(dtype);
  const Whole least = is_signed(dtype) ? -modulus / 2 : 0;
  const auto bits = static_cast<uint64_t>(std::clamp(value, least, least + modulus - 1) & (modulus - 1));
  Scalar result{.dtype = dtype};
  std::memcpy(result.bytes, &bits, sizeof(bits));
  return result;
}

Scalar converted(const Scalar& value, DType dtype) {
  if (value.dtype == dtype) return value;
  return is_integer(value.dtype) ? whole_element(dtype, whole(value)) : element(dtype, real(value), imaginary(value));
}

bool is_copy_of(const Scalar& got, const Scalar& source) {
  const Scalar wanted = converted(source, got.dtype);
  if (std::memcmp(got.bytes, wanted.bytes, width_of(got.dtype)) == 0) return true;
  if (got.dtype == source.dtype || is_integer(got.dtype)) return false;
  return is_same_number(real(got), real(wanted)) && is_same_number(imaginary(got), imaginary(wanted));
}

DType any_dtype(Choices& choices) {
  return choices.one_in(2) ? choices.row_of(kDTypeTraits, [](const auto&) { return true; }).dtype : real_dtype(choices);
}

DType evenly_real_dtype(Choices& choices) {
  return choices.row_of(kDTypeTraits, [](const DTypeTraits& row) { return row.kind != Kind::kComplex; }).dtype;
}

DType real_dtype(Choices& choices) {
  if (choices.one_in(4)) return evenly_real_dtype(choices);
  if (choices.one_in(7)) return choices.pick({DType::kInt64, DType::kUint64});
  return choices.pick({DType::kFloat64, DType::kFloat64, DType::kFloat32, DType::kUint8});
}

DType target_dtype(Choices& choices, DType from) {
  if (!choices.one_in(3)) return from;
  return is_complex(from) ? choices.pick({DType::kComplex64, DType::kComplex128}) : any_dtype(choices);
}

Values::Values(Choices& choices, DType dtype, Texture texture)
    : choices_(choices.fork()),
      dtype_(dtype),
      texture_(texture),
      nan_spacing_(is_integer(dtype) ? 0 : choices.pick({0, 0, 0, 0, 2, 10, 300})),
      infinity_spacing_(is_integer(dtype) ? 0 : choices.pick({0, 0, 0, 0, 0, 0, 5, 200})),
      stretch_(choices.pick({4, 30, 500})),
      offset_(dtype == DType::kFloat16            ? 1e3
              : part_of(dtype) == DType::kFloat32 ? 1e5
                                                  : choices.pick({1e9, -1e15, 1e4})) {}

Scalar Values::next() {
  if (texture_ == Texture::kBits) {
    const uint64_t bits[] = {choices_.bits(), choices_.bits()};
    Scalar value{.dtype = dtype_};
    std::memcpy(value.bytes, bits, width_of(dtype_));
    return value;
  }
  if (texture_ == Texture::kLimits && is_integer(dtype_)) {
    const Whole power = Whole{1} << choices_.pick({0, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64});
    const Whole limit = choices_.one_in(2) ? -power : power;
    return whole_element(dtype_, limit + choices_.between(-2, 2));
  }
  const double real_part = next_number();
  return element(dtype_, real_part, is_complex(dtype_) ? next_number() : 0);
}

double Values::next_number() {
  if (nan_spacing_ > 0 && choices_.one_in(nan_spacing_)) return kNaN;
  if (infinity_spacing_ > 0 && choices_.one_in(infinity_spacing_)) return choices_.pick({kInfinity, -kInfinity});
  const double noise = 400 * choices_.fraction() - (dtype_ == DType::kUint8 ? 100 : 200);
  const double sign = choices_.one_in(2) ? -1 : 1;
  switch (texture_) {
    case Texture::kTies: return sign * static_cast<double>(choices_.between(0, 3));
    case Texture::kOffset: return offset_ + noise / 64;
    case Texture::kPlateaus:
      if (choices_.one_in(stretch_)) level_ = noise * choices_.pick({1.0, 1.0, 1e-3, 1e9, 1e305});
      return level_;
    case Texture::kRamp:
      if (choices_.one_in(stretch_)) slope_ = noise / 100;
      return level_ += slope_;
    case Texture::kSpikes: return noise * (choices_.one_in(stretch_) ? choices_.pick({1e6, 1e17, 1e30, 1e200}) : 1);
    case Texture::kLimits: {
      const double limit = choices_.pick<double>({0, 0, 0x1p7, 0x1p8, 0x1p15, 0x1p16, 0x1p23, 0x1p31, 0x1p32, 0x1p52,
                                                  0x1p63, 0x1p64, FLT_MAX, DBL_MAX, FLT_TRUE_MIN, DBL_TRUE_MIN});
      const double near = limit + choices_.pick({0.0, 0.0, 0.5, -0.5, 1.5, -1.5, -1.0});
      return sign * (choices_.one_in(4) ? std::nextafter(near, 0) : near);
    }
    default: return noise;
  }
}

}  // namespace ndwindow::test
