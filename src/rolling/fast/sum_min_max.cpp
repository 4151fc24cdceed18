// Sum, minimum and maximum at one instruction a vector.
#include "rolling/fast/kernels.hpp"
#include "rolling/fast/vector_slide.hpp"

namespace ndwindow {
namespace {

template <class T>
Values extreme(Workspace& space, const Grid& grid, bool is_max, void* tile) {
  auto* slide = is_max ? vectors::slide<T, vectors::Max> : vectors::slide<T, vectors::Min>;
  return slide(space, space.values, grid, static_cast<T*>(tile), 1);
}

/// Min or max where one value is enough, or one missing spoils a window, as NaN can then stand as the infinity
/// that always loses, or always wins. Absent in other cases, and where the tile holds that infinity itself.
template <class T>
std::optional<Values> extreme_without_counts(Workspace& space, const Grid& grid, const Statistic& statistic,
                                             Values tile) {
  constexpr Offset kLanes = simd::kLanes<T>;
  const bool spoils = statistic.min_periods == cells_in_window(space, grid);
  if (!statistic.is_extreme() || (!spoils && statistic.min_periods != 1)) return std::nullopt;
  const bool is_max = statistic.reducer == Reducer::kMax;
  const auto infinity = simd::splat(static_cast<T>(kInfinity));
  const auto stand_in = spoils == is_max ? infinity : -infinity;
  const auto cells = static_cast<Offset>(grid.tile_cells());
  auto* values = static_cast<T*>(tile.data);
  T* replaced = space.counts.next<T>(space.context, cells);
  if (replaced == nullptr) return Values{};
  std::fill_n(values + cells, 4 * kLanes, 0);
  simd::Mask<T> is_infinite{};
  for (Offset k = 0; k < cells; k += 4 * kLanes) {
    simd::unroll<4>([&](Offset v) {
      const auto value = simd::load(values + k + v * kLanes);
      is_infinite |= value == stand_in;
      simd::store(replaced + k + v * kLanes, simd::select(simd::is_number(value), value, stand_in));
    });
  }
  if (simd::any(is_infinite)) return std::nullopt;
  values = static_cast<T*>(extreme<T>(space, grid, is_max, replaced).data);
  for (Offset k = 0, end = grid.result_span(); k < end && values != nullptr; k += 4 * kLanes) {
    simd::unroll<4>([&](Offset v) {
      const auto value = simd::load(values + k + v * kLanes);
      simd::store(values + k + v * kLanes, value - simd::keep(value == stand_in, simd::splat(static_cast<T>(kNaN))));
    });
  }
  return Values{values, tile.dtype};
}

/// Slides twice: over a flag for each value, and over the values with the neutral one in place of each NaN.
template <class T>
Values skipping(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  tile = space.owned(tile, grid.tile_cells());
  if (tile.data == nullptr) return {};
  if (const auto results = extreme_without_counts<T>(space, grid, statistic, tile)) return *results;
  constexpr Offset kLanes = simd::kLanes<T>;
  const Reducer reducer = statistic.reducer;
  const auto cells = static_cast<Offset>(grid.tile_cells());
  auto* values = static_cast<T*>(tile.data);
  T* counts = space.counts.next<T>(space.context, cells);
  if (counts == nullptr) return {};
  const double neutral = !statistic.is_extreme() ? 0 : reducer == Reducer::kMax ? -kInfinity : kInfinity;
  vectors::flag_values(values, cells, static_cast<T>(neutral), counts);
  counts = static_cast<T*>(vectors::slide<T, vectors::Add>(space, space.counts, grid, counts).data);
  if (reducer == Reducer::kCount) return {counts, tile.dtype};
  tile = statistic.is_extreme() ? extreme<T>(space, grid, reducer == Reducer::kMax, values)
                                : complete_sum(space, grid, 1, tile);
  if (!space.context.ok()) return {};

  values = static_cast<T*>(tile.data);
  const auto fewest = simd::splat(static_cast<T>(statistic.min_periods));
  for (Offset k = 0, end = grid.result_span(); k < end; k += 2 * kLanes) {
    simd::unroll<2>([&](Offset v) {
      const auto count = simd::load(counts + k + v * kLanes);
      auto value = simd::load(values + k + v * kLanes);
      if (reducer == Reducer::kMean) value /= count;
      simd::store(values + k + v * kLanes, simd::select(count >= fewest, value, simd::splat(static_cast<T>(kNaN))));
    });
  }
  return tile;
}

}  // namespace

Values complete_sum(Workspace& space, const Grid& grid, double divisor, Values tile) {
  if (tile.dtype == DType::kFloat64) {
    return vectors::slide<double, vectors::Add>(space, space.values, grid, static_cast<double*>(tile.data), divisor);
  }
  auto* values = static_cast<float*>(tile.data);
  return vectors::slide<float, vectors::Add>(space, space.values, grid, values, static_cast<float>(divisor));
}

Values complete_extreme(Workspace& space, const Grid& grid, bool is_max, Values tile) {
  if (tile.dtype == DType::kUint8) return extreme<uint8_t>(space, grid, is_max, tile.data);
  return (tile.dtype == DType::kFloat32 ? extreme<float> : extreme<double>)(space, grid, is_max, tile.data);
}

Values skipping_by_counts(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  return (tile.dtype == DType::kFloat32 ? skipping<float> : skipping<double>)(space, grid, statistic, tile);
}

}  // namespace ndwindow
