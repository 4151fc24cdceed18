// Ranks in short windows: every cell is compared with the last, for neighbouring windows at once, one to a lane.
#include "rolling/order/kernels.hpp"
#include "rolling/order/rank.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

using simd::F64;

constexpr Offset kLanes = simd::kLanes<double>;
constexpr size_t kVectors = 4;
constexpr Offset kBatch = kVectors * kLanes;
/// Beyond this many comparisons for each cell of the tile, sorting it is quicker.
constexpr Index kMostComparisons = 128;

/// Turns a sum of comparisons, each -1 where it held, into their number.
F64 how_many(simd::Mask<double> sum) {
  const auto halves = simd::bits_as<simd::I32>(sum);
  return simd::low_to_f64(-__builtin_shufflevector(halves, halves, 0, 2, 0, 2));
}

/// Counts the values in each window. It is used only for tiles with missing ones.
[[gnu::noinline]] void count_values(const double* in, Pass pass, double* counts) {
  simd::Mask<double> sums[kVectors] = {};
  for (Offset j = 0; j < pass.size; ++j, in += pass.pitch) {
    simd::unroll<kVectors>([&](Offset v) { sums[v] += simd::is_number(simd::load(in + v * kLanes)); });
  }
  simd::unroll<kVectors>([&](Offset v) { simd::store(counts + v * kLanes, how_many(sums[v])); });
}

[[gnu::noinline]] void rank_line(const Statistic& statistic, const double* in, Pass pass, bool has_missing, double* out,
                                 Offset length) {
  const RankQuery query(statistic);
  const F64 fewest = simd::splat(static_cast<double>(statistic.min_periods));
  double counts[kBatch];
  std::fill_n(counts, kBatch, static_cast<double>(pass.size));
  for (const double* end = in + length; in < end; in += kBatch, out += kBatch) {
    if (has_missing) count_values(in, pass, counts);
    const double* last_cell = in + (pass.size - 1) * pass.pitch;
    F64 last[kVectors];
    simd::Mask<double> less[kVectors] = {};
    simd::Mask<double> at_most[kVectors] = {};
    simd::unroll<kVectors>([&](Offset v) { last[v] = simd::load(last_cell + v * kLanes); });
    for (const double* cell = in; cell < last_cell; cell += pass.pitch) {
      simd::unroll<kVectors>([&](Offset v) {
        const F64 value = simd::load(cell + v * kLanes);
        less[v] += value < last[v];
        at_most[v] += value <= last[v];
      });
    }
    simd::unroll<kVectors>([&](Offset v) __attribute__((always_inline)) {
      const F64 count = simd::load(counts + v * kLanes);
      const F64 rank = query.from_counts(how_many(less[v]), how_many(at_most[v]) + 1.0, count);
      simd::store(out + v * kLanes,
                  simd::select(simd::is_number(last[v]) & (count >= fewest), rank, simd::splat(kNaN)));
    });
  }
}

}  // namespace

bool suits_counting(const Grid& grid) {
  // Windows that are a batch apart or more are compared alone, and the others with the junk between them.
  return grid.window_cells() <= kMostComparisons * std::max<Index>(product(grid.step) / kBatch, 1);
}

Values rank_by_counting(Workspace& space, const Grid& grid, const Statistic& statistic, const double* tile) {
  auto* out = space.last<double>(grid.tile_cells());
  if (out == nullptr) return {};
  const Pass pass = passes_of(grid)[0];
  const bool has_missing = has_nan(DType::kFloat64, tile, static_cast<Offset>(grid.tile_cells()));
  grid.for_each_line(kBatch, [&](Offset first, Offset length) {
    rank_line(statistic, tile + first, pass, has_missing, out + first, length);
  });
  return {out};
}

}  // namespace ndwindow
