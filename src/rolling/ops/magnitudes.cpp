#include "rolling/ops/magnitudes.hpp"

#include <bit>
#include <cmath>

#include "simd.hpp"

namespace ndwindow {
namespace {

/// Magnitudes are sorted into bands of this many binary orders, with the ordinary ones in the middle. There the fourth
/// power of a value, or of the least distance between two, is far from both ends of the range.
constexpr int kBandOrders = 320;
constexpr int kBands = 7;
constexpr int kOrdinaryBand = kBands / 2;
/// A plain sum that overflows is done again in this band.
constexpr int kBandOfOverflow = kOrdinaryBand + 2;

constexpr int kExponentBias = 1023;
constexpr int kExponentOfNonFinite = 2047;
constexpr int kFractionBits = 52;
/// The least biased exponent of an ordinary value.
constexpr int kOrdinaryStart = kExponentBias - kBandOrders / 2;
constexpr double kLeastHuge = std::bit_cast<double>(uint64_t{kOrdinaryStart + kBandOrders} << kFractionBits);

/// The band of a value; -1 for zero, infinities and NaN, which are the same at any scale.
int band_of(double value) {
  const auto exponent = static_cast<int>(std::bit_cast<uint64_t>(value) << 1 >> (kFractionBits + 1));
  if (value == 0 || exponent == kExponentOfNonFinite) return -1;
  return (exponent - kOrdinaryStart + kOrdinaryBand * kBandOrders) / kBandOrders;
}

/// A bit for each band that has a value.
uint32_t bands_of(const double* values, Offset count) {
  uint32_t bands = 0;
  for (Offset i = 0; i < count; ++i) bands |= uint32_t{1} << (band_of(values[i]) + 1);
  return bands >> 1;
}

/// Whether any value is finite and above the ordinary band, or with kFindsTiny also below it. It reads the high halves
/// of four values at once, as keys that start at the ordinary band and wrap around.
template <bool kFindsTiny>
bool leaves_ordinary_band(const double* values, Offset count) {
  using Keys = simd::Vec<uint32_t>;
  constexpr int kKeyShift = kFractionBits - 32 + 1;
  constexpr uint32_t kStart = kFindsTiny ? uint32_t{kOrdinaryStart} << kKeyShift : 0;
  constexpr uint32_t kLastOrdinary = (uint32_t{kOrdinaryStart + kBandOrders} << kKeyShift) - kStart - 1;
  constexpr uint32_t kExtremeBands = ~uint32_t{0} << (kOrdinaryBand + 1) | (kFindsTiny ? (1U << kOrdinaryBand) - 1 : 0);
  constexpr Offset kBlock = 64;
  Offset i = 0;
  for (; i + kBlock <= count; i += kBlock) {
    Keys highest{};
    simd::unroll<kBlock / 4>([&](Offset k) {
      const Keys highs = __builtin_shufflevector(simd::load_as<Keys>(values + i + 4 * k),
                                                 simd::load_as<Keys>(values + i + 4 * k + 2), 1, 3, 5, 7);
      highest = simd::max(highest, highs + highs - kStart);
    });
    if (!simd::any(highest > kLastOrdinary)) continue;
    // Zeros and NaN come here too, so this test is still made of vectors.
    simd::Mask<double> is_extreme{};
    for (Offset k = 0; k < kBlock; k += 2) {
      const simd::F64 value = simd::load(values + i + k);
      const simd::F64 size = simd::max(value, -value);
      is_extreme |= (size >= kLeastHuge) & (size < kInfinity);
      if (kFindsTiny) is_extreme |= (size < 1 / kLeastHuge) & (size > 0);
    }
    if (simd::any(is_extreme)) return true;
  }
  return (bands_of(values + i, count - i) & kExtremeBands) != 0;
}

/// value · 2^(kBandOrders · bands).
double scaled(double value, int bands) { return std::scalbn(value, kBandOrders * bands); }

/// Brings one band to the middle. With `poisons`, larger values become infinite, which spoils their windows.
void scale_plane(const double* from, Offset count, int band, bool poisons, double* to) {
  const double factor = scaled(1, kOrdinaryBand - band);
  for (Offset i = 0; i < count; ++i) to[i] = poisons && band_of(from[i]) > band ? kInfinity : from[i] * factor;
}

}  // namespace

bool has_extremes(const Statistic& statistic, Values tile, Offset cells) {
  const int power = traits_of(statistic.reducer).powers.highest;
  if (power == 0 || tile.dtype != DType::kFloat64 || tile.data == nullptr) return false;
  const auto* values = static_cast<const double*>(tile.data);
  if (power == 1) return leaves_ordinary_band<false>(values, cells);
  return leaves_ordinary_band<true>(values, cells) ||
         (tile.plane != 0 && leaves_ordinary_band<true>(values + tile.plane, cells));
}

// The bands are tried from the lowest up, and each window keeps its first finite result: that of the band of its own
// largest value. A plain sum cannot underflow and shows its overflow, so it needs only two tries.
double* reduce_rescaled(Workspace& space, const Statistic& statistic, Values tile, Offset cells, Offset count,
                        const TileKernel& kernel) {
  const Powers powers = traits_of(statistic.reducer).powers;
  const bool is_sum = powers.highest == 1;
  // A weighted mean shows its overflow too, and a huge value with no weight must not decide the scale of the others.
  const bool poisons_x = !is_sum && statistic.reducer != Reducer::kMeanBy;
  const Offset length = tile.plane + cells;
  Buffer buffer;
  auto* given = buffer.get<double>(space.context, Index{length} + Index{2} * count);
  if (given == nullptr) return nullptr;
  std::copy_n(static_cast<const double*>(tile.data), length, given);
  double* found = given + length;  // As the kernel gave them, and so finite once they are right.
  double* results = found + count;
  std::fill_n(found, count, kNaN);

  constexpr uint32_t kOrdinary = 1U << kOrdinaryBand;
  const uint32_t x_bands = kOrdinary | (is_sum ? 1U << kBandOfOverflow : bands_of(given, cells));
  const uint32_t y_bands = kOrdinary | (tile.plane == 0 ? 0 : bands_of(given + tile.plane, cells));
  for (int pair = 0; pair < kBands * kBands; ++pair) {
    const int x_band = pair / kBands;
    const int y_band = pair % kBands;
    if ((x_bands >> x_band & y_bands >> y_band & 1) == 0) continue;
    auto* values = space.next<double>(length);
    if (values == nullptr) return nullptr;
    scale_plane(given, cells, x_band, poisons_x, values);
    if (tile.plane != 0) scale_plane(given + tile.plane, cells, y_band, true, values + tile.plane);
    const double* tried = kernel.reduce({values, DType::kFloat64, tile.plane});
    if (!space.context.ok()) return nullptr;
    const int bands = powers.result * (x_band - kOrdinaryBand) + powers.of_y * (y_band - kOrdinaryBand);
    for (Offset i = 0; i < count; ++i) {
      if (!std::isfinite(found[i])) results[i] = scaled(found[i] = tried[i], bands);
    }
  }
  auto* out = space.next<double>(count);
  if (out != nullptr) std::copy_n(results, count, out);
  return out;
}

}  // namespace ndwindow
