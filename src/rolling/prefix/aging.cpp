#include <array>
#include <cmath>
#include <numbers>

#include "array/list.hpp"
#include "rolling/prefix/ewm.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// The Taylor coefficients of (2^x − 1) / x, highest first: enough for the last bit where |x| is at most 1/2.
constexpr auto kCoefficients = [] {
  std::array<double, 13> list{};
  double term = 1;
  for (size_t power = 1; power <= list.size(); ++power) {
    list[list.size() - power] = term *= std::numbers::ln2 / static_cast<double>(power);
  }
  return list;
}();

/// As `ewm_aging` gives it, for a number of half-lives that is not negative.
simd::F64 aging_over(simd::F64 half_lives) {
  constexpr int kExponentBias = 1023;
  constexpr int kFractionBits = 52;
  // Adding this rounds to a whole number, which is then in the low bits.
  constexpr double kRounder = 0x1p52;
  const simd::F64 capped = simd::min(half_lives, simd::splat<double>(kExponentBias));
  const simd::F64 rounded = capped + kRounder;
  const simd::F64 whole = rounded - kRounder;
  const simd::F64 rest = -(capped - whole);
  simd::F64 series{};
  simd::unroll<kCoefficients.size()>([&](size_t i) { series = (series + kCoefficients[i]) * rest; });
  const auto exponent = kExponentBias - simd::bits_as<simd::Vec<uint64_t>>(rounded);
  return simd::select(whole == 0, series, (series + 1) * simd::bits_as<simd::F64>(exponent << kFractionBits));
}

/// From one time to the next, both as the bits of `dtype`: negative if it falls. Nanoseconds since 1970 need all 64
/// bits, so integers are subtracted before they are rounded.
double gap_between(uint64_t before, uint64_t now, DType dtype) {
  if (dtype == DType::kFloat64) return simd::bits_as<double>(now) - simd::bits_as<double>(before);
  const bool falls = dtype == DType::kInt64 ? static_cast<int64_t>(now) < static_cast<int64_t>(before) : now < before;
  return falls ? -1 : static_cast<double>(now - before);
}

}  // namespace

void ewm_aging(Context& context, const Array& times, const std::optional<Array>& group_offsets, double half_life,
               const Array& aging) {
  const DType dtype = is_integer(times.dtype) && times.width() == sizeof(uint64_t) ? times.dtype : DType::kFloat64;
  const Index rows = times.shape[0];
  const Index block = ceil_div(context.tile_bytes, sizeof(uint64_t));
  ListReader<Index> offsets(context, group_offsets ? *group_offsets : times);
  Buffer buffer;
  auto* cells = buffer.get<uint64_t>(context, std::min(block, rows));
  uint64_t before = 0;
  for (Index first = 0, group = 0, next_start = 0; first < rows; first += block) {
    const auto count = static_cast<Offset>(std::min(block, rows - first));
    read(context, times.rows(first, count), dtype, cells);
    if (!context.ok()) return;
    for (Offset i = 0; i < count; ++i) {
      const uint64_t now = cells[i];
      for (; first + i == next_start && context.ok(); next_start = group_offsets ? offsets[++group] : rows)
        before = now;
      const double gap = gap_between(std::exchange(before, now), now, dtype);
      const bool is_finite = dtype != DType::kFloat64 || std::isfinite(simd::bits_as<double>(now));
      if (!is_finite || gap < 0) return context.fail(Status::kBadValue, first + i);
      cells[i] = simd::bits_as<uint64_t>(std::abs(gap));
    }
    for (Offset i = 0; i < count; i += simd::kLanes<double>) {
      simd::store(cells + i, aging_over(simd::load_as<simd::F64>(cells + i) / half_life));
    }
    write(context, aging.rows(first, count), DType::kFloat64, cells);
  }
}

}  // namespace ndwindow
