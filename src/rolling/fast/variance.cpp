// The variance along one axis, with one pivot for each block of the scan.
#include "rolling/ops/variance.hpp"

#include "rolling/fast/kernels.hpp"
#include "rolling/scan/block_scan.hpp"

namespace ndwindow {
namespace {

/// AnchoredMomentsOp for windows that have all their values.
template <bool kTakesRoot>
struct CompleteMomentsOp : TwoLanes {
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
    // Extreme magnitudes are rescaled, so only an infinite value overflows, and that gives ∞ − ∞.
    const simd::F64 spread = simd::max(count * window.squares - window.sum * window.sum, simd::F64{});
    store(result, kTakesRoot ? simd::sqrt(spread * factor) : spread / factor);
  }
};

}  // namespace

std::optional<Values> complete_variance(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  const PerAxis<Pass> passes = passes_of(grid);
  if (grid.window_cells() > kMostCancellation || passes.size() > 1) return std::nullopt;
  const Pass pass = passes[0];
  const auto* in = static_cast<const double*>(tile.data);
  auto* out = space.last<double>(pass.results());
  const auto count = static_cast<double>(pass.size);
  const double divisor = count > statistic.ddof ? count * (count - statistic.ddof) : kNaN;
  if (statistic.reducer == Reducer::kStd) {
    slide_two_lanes(space, CompleteMomentsOp<true>{{}, simd::splat(count), simd::splat(1 / divisor)}, in, out, pass);
  } else {
    slide_two_lanes(space, CompleteMomentsOp<false>{{}, simd::splat(count), simd::splat(divisor)}, in, out, pass);
  }
  return Values{out};
}

Values anchored_variance(Workspace& space, Pass pass, const Statistic& statistic, Values tile) {
  const auto* in = static_cast<const double*>(tile.data);
  auto* out = space.last<double>(pass.results());
  bool cancelled = false;
  const AnchoredMomentsOp op(statistic, pass.size > kMostCancellation ? &cancelled : nullptr);
  slide_two_lanes(space, op, in, out, pass);
  if (cancelled) slide_two_lanes(space, op.general(), in, out, pass);
  return {out};
}

}  // namespace ndwindow
