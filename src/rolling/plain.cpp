#include "rolling/plain.hpp"

#include "rolling/kernels.hpp"

namespace ndwindow {
namespace plain {

/// Storing a level and looping over it.
constexpr Offset kCostOfLevel = 2;

TapPlan::TapPlan(Offset size, bool may_overlap) : cost(size + kCostOfLevel) {
  for (Offset candidate = 2; candidate * candidate <= 2 * std::min<Offset>(size, 256); ++candidate) {
    const Offset rest = may_overlap ? std::min<Offset>(size % candidate, 1) : size % candidate;
    const Offset loads = candidate + size / candidate + rest + 2 * kCostOfLevel;
    if (loads >= cost) continue;
    cost = loads;
    group = candidate;
  }
}

Plan::Plan(Pass pass, bool may_overlap, Offset lanes, Offset vectors, bool has_line) {
  constexpr Offset kCostOfLine = 9;
  Offset least = TapPlan(pass.size, may_overlap).cost;
  if (least <= kCostOfLine) return;
  if (has_line && pass.pitch == 1) {
    means = Means::kLine;
    return;
  }
  const Offset cost_of_scan = 7 + 8 / vectors;
  const Offset most_joined = pass.pitch < 4 * lanes ? std::min(lanes, pass.size / 2) : 1;
  for (Offset rows = 1; rows <= most_joined; ++rows) {
    const Offset rest = pass.size % rows;
    const Offset pitch = std::min(rows * pass.pitch, 64 * lanes);
    Offset cost = cost_of_scan * ((pitch + lanes - 1) / lanes * lanes) / pitch;
    if (rows > 1) cost += TapPlan(may_overlap ? rows + rest : rows, may_overlap).cost;
    if (!may_overlap && rest > 0) cost += rest + 1 + kCostOfLevel;
    if (cost >= least && (means == Means::kScan || least < kMaxTaps)) continue;
    least = cost;
    means = Means::kScan;
    joined = rows;
  }
}

}  // namespace plain

namespace {

template <class T>
Values extreme(Workspace& space, const Grid& grid, bool is_max, void* tile) {
  auto* slide = is_max ? plain::slide<T, plain::Max> : plain::slide<T, plain::Min>;
  return {slide(space, space.values, grid, static_cast<T*>(tile), 1), dtype_of<T>()};
}

/// Slides twice: over a flag for each value, and over the values with the neutral one in place of each NaN.
template <class T>
Values skipping(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  constexpr Offset kLanes = simd::kLanes<T>;
  const Reducer reducer = statistic.reducer;
  const auto cells = static_cast<Offset>(grid.tile_cells());
  auto* values = static_cast<T*>(tile.data);
  T* counts = space.counts.next<T>(space.context, cells);
  if (counts == nullptr) return {};
  const double neutral = !statistic.is_extreme() ? 0 : reducer == Reducer::kMax ? -kInfinity : kInfinity;
  for (Offset k = 0; k < cells; k += 2 * kLanes) {
    simd::unroll<2>([&](Offset v) {
      const auto value = simd::load(values + k + v * kLanes);
      simd::store(counts + k + v * kLanes, simd::keep(simd::is_number(value), simd::splat(T{1})));
      simd::store(values + k + v * kLanes,
                  simd::select(simd::is_number(value), value, simd::splat(static_cast<T>(neutral))));
    });
  }
  counts = plain::slide<T, plain::Add>(space, space.counts, grid, counts);
  if (reducer == Reducer::kCount) return {counts, tile.dtype};
  tile = statistic.is_extreme() ? extreme<T>(space, grid, reducer == Reducer::kMax, values)
                                : dense_sum(space, grid, 1, tile);
  if (!space.context.ok()) return {};

  values = static_cast<T*>(tile.data);
  const auto fewest = simd::splat(static_cast<T>(statistic.min_periods));
  for (Offset k = 0, end = passes_of(grid).back().results(); k < end; k += 2 * kLanes) {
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

Values dense_sum(Workspace& space, const Grid& grid, double divisor, Values tile) {
  if (tile.dtype == DType::kFloat64) {
    return {plain::slide<double, plain::Add>(space, space.values, grid, static_cast<double*>(tile.data), divisor)};
  }
  float* sums = plain::slide<float, plain::Add>(space, space.values, grid, static_cast<float*>(tile.data));
  if (divisor == 1 || sums == nullptr) return {sums, DType::kFloat32};
  const Offset count = passes_of(grid).back().results();
  auto* means = space.next<double>(count);
  for (Offset k = 0; k < count && means != nullptr; k += simd::kLanes<double>) {
    simd::store(means + k, simd::load_promoted(sums + k) / divisor);
  }
  return {means};
}

Values dense_extreme(Workspace& space, const Grid& grid, bool is_max, Values tile) {
  if (tile.dtype == DType::kUint8) return extreme<uint8_t>(space, grid, is_max, tile.data);
  return (tile.dtype == DType::kFloat32 ? extreme<float> : extreme<double>)(space, grid, is_max, tile.data);
}

Values plain_skipping(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  return (tile.dtype == DType::kFloat32 ? skipping<float> : skipping<double>)(space, grid, statistic, tile);
}

}  // namespace ndwindow
