#include "numeric/fits.hpp"

#include <cassert>

#include "array/io.hpp"
#include "array/tiles.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// The first of `count` values that is not in [low, high), or `count`.
Offset first_outside(const double* values, Offset count, double low, double high) {
  constexpr Offset kVectors = 4;
  constexpr Offset kBlock = kVectors * simd::kLanes<double>;
  Offset i = 0;
  for (; i + kBlock <= count; i += kBlock) {
    auto inside = ~simd::Mask<double>{};
    simd::unroll<kVectors>([&](auto k) {
      const simd::F64 value = simd::load(values + i + k * simd::kLanes<double>);
      inside &= (value >= simd::splat(low)) & (value < simd::splat(high));
    });
    if (simd::any(~inside)) break;
  }
  while (i < count && values[i] >= low && values[i] < high) ++i;
  return i;
}

}  // namespace

Index first_misfit(Context& context, const Array& values, DType dtype) {
  assert(!is_complex(values.dtype) && is_integer(dtype));
  if (values.dtype == dtype) return -1;
  Array source = values;
  // A double cannot tell 2^63 - 1 from 2^63, but the top bit can: read as int64, those too large are negative.
  if (source.dtype == DType::kUint64 && dtype == DType::kInt64) std::swap(source.dtype, dtype);

  const auto half_range = static_cast<double>(uint64_t{1} << (8 * width_of(dtype) - 1));
  const double least = traits_of(dtype).kind == Kind::kSigned ? -half_range : 0;
  // The least integer is even and the greatest odd, so a tie rounds into the range below and out of it above.
  const double low = least - 0.5;
  const double high = least + 2 * half_range - 0.5;

  const Dims tile = dense_tile(source.shape, context.tile_bytes / Index{sizeof(double)});
  Buffer buffer;
  auto* numbers = buffer.get<double>(context, product(tile));
  Index passed = 0;
  for (Tiles tiles(source.shape, tile); tiles.next();) {
    read(context, source.box(tiles.origin, tiles.extent), DType::kFloat64, numbers);
    if (!context.ok()) break;
    const auto count = static_cast<Offset>(product(tiles.extent));
    const Offset found = first_outside(numbers, count, low, high);
    if (found < count) return passed + found;
    passed += count;
  }
  return -1;
}

}  // namespace ndwindow
