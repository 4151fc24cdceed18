#include "rolling/fast/choose.hpp"

#include "rolling/fast/kernels.hpp"
#include "rolling/ops/sum.hpp"
#include "rolling/scan/block_scan.hpp"
#include "rolling/scan/offsets.hpp"

namespace ndwindow {
namespace {

/// Up to this many cells, the float32 mean of bytes rounds to the same integer as the true one.
constexpr Index kLongestSingleMean = 16384;

/// The float64 means of float32 sums.
Values divided(Workspace& space, const Grid& grid, Values sums) {
  const Offset count = grid.result_span();
  const auto cells = static_cast<double>(cells_in_window(space, grid));
  auto* means = space.next<double>(count);
  for (Offset k = 0; k < count && means != nullptr; k += simd::kLanes<double>) {
    simd::store(means + k, simd::load_promoted(static_cast<const float*>(sums.data) + k) / cells);
  }
  return {means};
}

bool is_complete(const Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  return statistic.min_periods <= cells_in_window(space, grid) &&
         !has_nan(tile.dtype, tile.data, static_cast<Offset>(grid.tile_cells()));
}

/// Where one missing value spoils a window, arithmetic on NaN does the right thing by itself.
bool needs_no_skipping(const Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  return statistic.min_periods == cells_in_window(space, grid) || is_complete(space, grid, statistic, tile);
}

bool has_one_pass(const Workspace& space, const Grid& grid) {
  return space.footprint == nullptr && passes_of(grid).size() == 1;
}

/// With one pass in float64, the general scan counts and reduces in one go, which is quicker.
std::optional<Values> skipping(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  if (has_one_pass(space, grid) && tile.dtype == DType::kFloat64) return std::nullopt;
  return skipping_by_counts(space, grid, statistic, tile);
}

std::optional<Values> mean(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile,
                           MeanNeeds needs) {
  const bool sums_are_exact = needs.sums_are_exact || tile.dtype != DType::kFloat64;
  const Index cells = cells_in_window(space, grid);
  if (needs_no_skipping(space, grid, statistic, tile)) {
    if (!sums_are_exact) return space.footprint == nullptr ? complete_mean(space, grid, tile) : std::nullopt;
    if (tile.dtype == DType::kFloat64 || (!needs.wants_float64 && cells <= kLongestSingleMean)) {
      return complete_sum(space, grid, static_cast<double>(cells), tile);
    }
    return divided(space, grid, complete_sum(space, grid, 1, tile));
  }
  if (!sums_are_exact) return std::nullopt;
  if (const auto results = skipping(space, grid, statistic, tile)) return results;
  const Pass pass = passes_of(grid)[0];
  auto* means = space.last<double>(pass.results());
  slide_two_lanes(space, SumOp(statistic), static_cast<const double*>(tile.data), means, pass);
  return Values{means};
}

/// The root of the mean of the squares.
Values complete_rms(Workspace& space, const Grid& grid, Values tile) {
  const auto cells = static_cast<Offset>(grid.tile_cells());
  auto* squares = space.next<double>(cells);
  if (squares == nullptr) return {};
  for (Offset k = 0; k < cells; k += simd::kLanes<double>) {
    const simd::F64 value = simd::load(static_cast<const double*>(tile.data) + k);
    simd::store(squares + k, value * value);
  }
  auto* means = static_cast<double*>(
      complete_sum(space, grid, static_cast<double>(cells_in_window(space, grid)), {squares}).data);
  for (Offset k = 0, end = grid.result_span(); k < end && means != nullptr; k += simd::kLanes<double>) {
    simd::store(means + k, simd::sqrt(simd::load(means + k)));
  }
  return {means};
}

/// The shortcuts that measure from a pivot, for windows of one pass.
std::optional<Values> moments(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  const Reducer reducer = statistic.reducer;
  const Pass pass = passes_of(grid)[0];
  const bool is_plain = needs_no_skipping(space, grid, statistic, tile);
  if (reducer == Reducer::kVar || reducer == Reducer::kStd) {
    const auto results = is_plain ? complete_variance(space, grid, statistic, tile) : std::nullopt;
    return results ? *results : anchored_variance(space, pass, statistic, tile);
  }
  if (reducer == Reducer::kSkew || reducer == Reducer::kKurt)
    return anchored_shape(space, pass, statistic, tile, !is_plain);
  if (statistic.is_paired()) return anchored_covariance(space, pass, statistic, tile, !is_plain);
  return std::nullopt;
}

}  // namespace

DType dtype_for_shortcut(Reducer reducer, Index window_cells, DType narrowest) {
  if (reducer == Reducer::kMin || reducer == Reducer::kMax) return narrowest;
  // float32 holds every count, and every sum of this many bytes.
  const bool is_sum = reducer == Reducer::kSum || reducer == Reducer::kMean;
  if (is_sum && narrowest == DType::kUint8 && window_cells <= UINT16_MAX) return DType::kFloat32;
  return reducer == Reducer::kCount && narrowest != DType::kFloat64 ? DType::kFloat32 : DType::kFloat64;
}

std::optional<Values> reduce_by_shortcut(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile,
                                         MeanNeeds needs) {
  const Reducer reducer = statistic.reducer;
  if (reducer == Reducer::kMeanBy) return std::nullopt;
  if (reducer == Reducer::kMean) return mean(space, grid, statistic, tile, needs);
  if (reducer == Reducer::kRms && needs_no_skipping(space, grid, statistic, tile))
    return complete_rms(space, grid, tile);
  const bool is_end = reducer == Reducer::kFirst || reducer == Reducer::kLast;
  if (is_end && space.footprint == nullptr && is_complete(space, grid, statistic, tile)) {
    const Index last_cell = grid.tile_cells() - grid.result_span();
    return Values{static_cast<double*>(tile.data) + (reducer == Reducer::kLast ? last_cell : 0)};
  }
  if (traits_of(reducer).powers.highest > 1 && has_one_pass(space, grid)) return moments(space, grid, statistic, tile);
  if (reducer == Reducer::kSum && needs_no_skipping(space, grid, statistic, tile))
    return complete_sum(space, grid, 1, tile);
  if (statistic.is_extreme() && (tile.is_presumed_complete || is_complete(space, grid, statistic, tile))) {
    Values results = complete_extreme(space, grid, reducer == Reducer::kMax, tile);
    if (tile.is_presumed_complete && !is_complete(space, grid, statistic, tile))
      results.finding = Finding::kMissingCells;
    return results;
  }
  if (reducer == Reducer::kCount || reducer == Reducer::kSum || statistic.is_extreme()) {
    return skipping(space, grid, statistic, tile);
  }
  return std::nullopt;
}

}  // namespace ndwindow
