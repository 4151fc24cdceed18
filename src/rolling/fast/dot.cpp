// Weighted sums, as one shifted load per cell of the window.
#include "rolling/fast/kernels.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

using simd::F64;

struct Taps {
  const Offset* offsets;
  const double* weights;
  Offset count;
  double min_periods;
};

template <size_t kVectors, bool kSkipsMissing>
[[gnu::always_inline]] inline void weigh(const Taps& taps, const double* in, double* out) {
  F64 sums[kVectors] = {};
  F64 counts[kVectors] = {};
  for (Offset j = 0; j < taps.count; ++j) {
    const F64 weight = simd::splat(taps.weights[j]);
    const double* cells = in + taps.offsets[j];
    simd::unroll<kVectors>([&](Offset k) {
      const F64 value = simd::load(cells + 2 * k);
      sums[k] += kSkipsMissing ? simd::keep(simd::is_number(value), weight * value) : weight * value;
      counts[k] += simd::keep(simd::is_number(value), simd::splat(1.0));
    });
  }
  simd::unroll<kVectors>([&](Offset k) {
    simd::store(out + 2 * k,
                kSkipsMissing ? simd::select(counts[k] >= taps.min_periods, sums[k], simd::splat(kNaN)) : sums[k]);
  });
}

template <bool kSkipsMissing>
[[gnu::noinline]] void weigh_line(const Taps& taps, const double* in, double* out, Offset length) {
  Offset k = 0;
  for (; k + 8 <= length; k += 8) weigh<4, kSkipsMissing>(taps, in + k, out + k);
  for (; k < length; k += 2) weigh<1, kSkipsMissing>(taps, in + k, out + k);
}

}  // namespace

Values dot_product(Workspace& space, const Grid& grid, const Statistic& statistic, const double* weights, Values tile) {
  const Index cells = grid.window_cells();
  auto* offsets = space.offsets.get<Offset>(space.context, cells);
  auto* out = space.next<double>(grid.tile_cells());
  if (out == nullptr) return {};
  list_offsets(grid.size, grid.strides, offsets);
  const Taps taps{offsets, weights, static_cast<Offset>(cells), static_cast<double>(statistic.min_periods)};
  const auto* in = static_cast<const double*>(tile.data);
  const bool skips = statistic.min_periods != cells && has_nan(tile.dtype, in, static_cast<Offset>(grid.tile_cells()));
  grid.for_each_line(4, [&](Offset first, Offset length) {
    (skips ? weigh_line<true> : weigh_line<false>)(taps, in + first, out + first, length);
  });
  return {out, DType::kFloat64};
}

}  // namespace ndwindow
