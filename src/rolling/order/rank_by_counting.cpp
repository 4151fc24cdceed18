// Ranks in short windows: every cell is compared with the ranked one, for neighbouring windows at once, one to a lane.
#include <cmath>

#include "rolling/order/kernels.hpp"
#include "rolling/order/rank.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

using simd::F64;

constexpr Offset kLanes = simd::kLanes<double>;
constexpr size_t kVectors = simd::kMostTotals / 2;
/// So many neighbouring windows are ranked together.
constexpr Offset kBatch = kVectors * simd::kLanes<float>;
/// Beyond this many comparisons for each cell of the tile, sorting it is quicker.
constexpr Index kMostComparisons = 128;
/// Below this size, rounding the tile costs more than its wider vectors save.
constexpr Offset kShortestRounded = 16;

/// For each window of a batch, how many other cells are less than the ranked one, and how many no greater. Both are
/// negated, and have room for one vector more.
struct Tallies {
  int32_t less[kBatch + simd::kLanes<int32_t>];
  int32_t at_most[kBatch + simd::kLanes<int32_t>];
};

F64 two_of(const int32_t* tallies) {
  return simd::low_to_f64(simd::bits_as<simd::I32>(simd::I64{simd::load_as<int64_t>(tallies), 0}));
}

/// Tallies kVectors vectors of windows, from window `first` of the batch on. Gives whether a ranked cell has an equal.
/// That cell lies `ranked_at` after a window's first.
template <class T>
[[gnu::always_inline]] inline bool tally(const T* batch, Offset first, Pass pass, Offset ranked_at, Tallies& tallies) {
  constexpr Offset kWide = simd::kLanes<T>;
  simd::Vec<T> ranked[kVectors];
  simd::I32 less[kVectors] = {};
  simd::I32 at_most[kVectors] = {};
  simd::unroll<kVectors>([&](Offset v) {
    ranked[v] = simd::load(batch + first + ranked_at + v * kWide);
    // This cancels the ranked cell's comparison with itself.
    at_most[v] -= simd::bits_as<simd::I32>(simd::is_number(ranked[v]));
  });
  for (const T *cell = batch + first, *end = cell + pass.size * pass.pitch; cell < end; cell += pass.pitch) {
    simd::unroll<kVectors>([&](Offset v) {
      const auto value = simd::load(cell + v * kWide);
      less[v] += simd::bits_as<simd::I32>(value < ranked[v]);
      at_most[v] += simd::bits_as<simd::I32>(value <= ranked[v]);
    });
  }
  // A float64 has counted in both of its halves.
  const auto packed = [](simd::I32 sums) {
    return kWide == 2 ? __builtin_shufflevector(sums, sums, 0, 2, 0, 2) : sums;
  };
  simd::I32 ties{};
  simd::unroll<kVectors>([&](Offset v) {
    simd::store(tallies.less + first + v * kWide, packed(less[v]));
    simd::store(tallies.at_most + first + v * kWide, packed(at_most[v]));
    ties |= less[v] ^ at_most[v];
  });
  return simd::any(ties);
}

/// Counts the values in each window of a batch. It is used only for tiles with missing ones.
[[gnu::noinline]] void count_values(const double* in, Pass pass, double* counts) {
  F64 sums[kBatch / kLanes] = {};
  for (Offset j = 0; j < pass.size; ++j, in += pass.pitch) {
    simd::unroll<kBatch / kLanes>(
        [&](Offset v) { sums[v] += simd::keep(simd::is_number(simd::load(in + v * kLanes)), simd::splat(1.0)); });
  }
  simd::unroll<kBatch / kLanes>([&](Offset v) { simd::store(counts + v * kLanes, sums[v]); });
}

/// A tile, and its values rounded to float32. Those compare twice as many to a vector, and in the same way unless they
/// are equal.
struct Cells {
  const double* values;
  const float* rounded = nullptr;
  bool are_unchanged = false;  ///< By the rounding.
  bool has_missing;
};

void round_cells(Workspace& space, Offset count, Cells& cells) {
  auto* rounded = space.partials.get<float>(space.context, count + Stages::kSpare);
  if (rounded == nullptr) return;
  convert(DType::kFloat64, cells.values, DType::kFloat32, rounded, count);
  cells.rounded = rounded;
  cells.are_unchanged = std::equal(rounded, rounded + count, cells.values,
                                   [](double single, double value) { return single == value || std::isnan(value); });
}

[[gnu::noinline]] void rank_line(const Statistic& statistic, Cells cells, Pass pass, double* out, Offset first,
                                 Offset end) {
  // After rounded values have tied, so many batches do not try them.
  constexpr Offset kPause = 8;
  const RankQuery query(statistic);
  const F64 fewest = simd::splat(static_cast<double>(statistic.min_periods));
  const Offset ranked_at = (pass.size - 1 - static_cast<Offset>(statistic.cells_after_ranked)) * pass.pitch;
  double counts[kBatch];
  std::fill_n(counts, kBatch, static_cast<double>(pass.size));
  Tallies tallies{};
  for (Offset next_try = cells.rounded == nullptr ? end : first; first < end; first += kBatch) {
    const double* in = cells.values + first;
    if (cells.has_missing) count_values(in, pass, counts);
    if (first >= next_try && tally(cells.rounded + first, 0, pass, ranked_at, tallies) && !cells.are_unchanged)
      next_try = first + kPause * kBatch;
    for (Offset k = 0; k < kBatch && first < next_try && first + k < end; k += kBatch / 2)
      tally(in, k, pass, ranked_at, tallies);
    simd::unroll<kBatch / kLanes>([&](Offset pair) __attribute__((always_inline)) {
      const Offset k = pair * kLanes;
      const F64 count = simd::load(counts + k);
      const F64 rank = query.from_counts(0.0 - two_of(tallies.less + k), 1.0 - two_of(tallies.at_most + k), count);
      const auto has_ranked = simd::is_number(simd::load(in + ranked_at + k));
      simd::store(out + first + k, simd::select(has_ranked & (count >= fewest), rank, simd::splat(kNaN)));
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
  const Pass pass = passes_of(grid)[0];
  const auto count = static_cast<Offset>(grid.tile_cells());
  Cells cells{.values = tile, .has_missing = has_nan(DType::kFloat64, tile, count)};
  if (pass.size >= kShortestRounded) round_cells(space, count, cells);
  if (!space.context.ok()) return {};
  grid.for_each_line(
      kBatch, [&](Offset first, Offset length) { rank_line(statistic, cells, pass, out, first, first + length); });
  return {out};
}

}  // namespace ndwindow
