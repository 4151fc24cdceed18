// Mean and variance of float64 tiles in which no cell has to be skipped.
#include "rolling/kernels.hpp"
#include "rolling/monoids.hpp"
#include "rolling/slide.hpp"

namespace ndwindow {
namespace {

/// MomentsOp with one pivot for both scans: the cell that all windows of a block share.
template <bool kTakesRoot>
struct AnchoredMomentsOp : TwoLanes {
  struct State {
    simd::F64 sum, squares;
  };
  simd::F64 count;
  simd::F64 factor;  ///< n · (n − ddof). Under a root, its reciprocal: a division there would double the cost.
  simd::F64 pivot{};

  void anchor(const double* cell) { pivot = load(cell); }
  State lift(const double* cell) const {
    const simd::F64 distance = load(cell) - pivot;
    return {distance, distance * distance};
  }
  static State merge(State a, State b) { return {a.sum + b.sum, a.squares + b.squares}; }
  void finish(double* result, State window) const {
    const simd::F64 spread = scaled_spread(count, window.sum, window.squares);
    store(result, kTakesRoot ? simd::sqrt(spread * factor) : spread / factor);
  }
};

/// Calls `visit(first, count)` for stretches of the windows of a pass that hold one value throughout, `pitch` apart,
/// until it gives false. Each window holds one of the pairs of cells that are probed, so most cells are never read.
template <class Visit>
void for_each_flat_stretch(const double* tile, Pass pass, Visit visit) {
  const Offset pitch = pass.pitch;
  const Offset gap = std::max<Offset>(pass.size / 4, 1);
  const Offset spacing = pass.size - gap;
  const double* const end = tile + (pass.rows + spacing - 1) * pitch;
  for (Offset column = 0; column < pitch && pass.size > 1; ++column) {
    for (const double* probe = tile + (spacing - 1) * pitch + column; probe < end; probe += spacing * pitch) {
      if (probe[gap * pitch] != *probe) [[likely]] {
        continue;
      }
      // This probe answers for the windows that start at its row and the spacing - 1 before it.
      const Offset rows_left = pass.rows + pass.size - 1 - (probe - tile) / pitch;
      Offset before = 0;
      Offset from = 1;
      while (before < spacing - 1 && probe[-(before + 1) * pitch] == *probe) ++before;
      while (from < std::min(pass.size, rows_left) && probe[from * pitch] == *probe) ++from;
      const Offset count = before + from - pass.size + 1;
      if (count > 0 && *probe != 0 && !visit(probe - tile - before * pitch, count)) return;
    }
  }
}

}  // namespace

std::optional<Values> dense_mean(Workspace& space, const Grid& grid, Values tile) {
  const auto* values = static_cast<const double*>(tile.data);
  const PerAxis<Pass> passes = passes_of(grid);
  const Pass pass = passes[0];
  // After several passes the tile is gone, so then it is searched first.
  Values means;
  if (passes.size() == 1) means = dense_sum(space, grid, static_cast<double>(pass.size), tile);
  bool gave_up = false;
  for_each_flat_stretch(values, pass, [&](Offset first, Offset count) {
    gave_up = means.data == nullptr;
    for (Offset i = 0; i < count && !gave_up; ++i)
      static_cast<double*>(means.data)[first + i * pass.pitch] = values[first];
    return !gave_up;
  });
  if (gave_up) return std::nullopt;
  return passes.size() == 1 ? means : dense_sum(space, grid, static_cast<double>(grid.window_cells()), tile);
}

std::optional<Values> dense_variance(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  // With an outlier as the pivot the relative error is at most size² · 2^-53, which must stay below size · 1e-12.
  constexpr Index kLongestWindow = 4096;
  const PerAxis<Pass> passes = passes_of(grid);
  if (grid.window_cells() > kLongestWindow || passes.size() > 1) return std::nullopt;
  const Pass pass = passes[0];
  const auto* in = static_cast<const double*>(tile.data);
  auto* out = space.next<double>(pass.results());
  const auto count = static_cast<double>(pass.size);
  const double divisor = count > statistic.ddof ? count * (count - statistic.ddof) : kNaN;
  if (statistic.reducer == Reducer::kStd) {
    slide_two_lanes(space, AnchoredMomentsOp<true>{{}, simd::splat(count), simd::splat(1 / divisor)}, in, out, pass);
  } else {
    slide_two_lanes(space, AnchoredMomentsOp<false>{{}, simd::splat(count), simd::splat(divisor)}, in, out, pass);
  }
  return Values{out};
}

}  // namespace ndwindow
