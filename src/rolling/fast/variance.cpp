// The variance along one axis, with one pivot for each block of the scan.
#include "rolling/ops/variance.hpp"

#include "rolling/fast/kernels.hpp"
#include "rolling/scan/block_scan.hpp"

namespace ndwindow {
namespace {

/// From the sum of a window's distances to a pivot, and that of their squares. `factor` is n · (n − ddof), or under a
/// root its reciprocal: a division there would double the cost.
template <bool kTakesRoot>
[[gnu::always_inline]] inline simd::F64 spread_of(simd::F64 count, simd::F64 factor, simd::F64 sum, simd::F64 squares) {
  // Extreme magnitudes are rescaled, so only an infinite value overflows, and that gives ∞ − ∞.
  const simd::F64 spread = simd::max(count * squares - sum * sum, simd::F64{});
  return kTakesRoot ? simd::sqrt(spread * factor) : spread / factor;
}

/// AnchoredMomentsOp for windows that have all their values.
template <bool kTakesRoot>
struct CompleteMomentsOp : TwoLanes {
  struct State {
    simd::F64 sum, squares;
  };
  simd::F64 count;
  simd::F64 factor;
  simd::F64 pivot{};

  void anchor(const double* cell) { pivot = load(cell); }
  State lift(const double* cell) const {
    const simd::F64 distance = load(cell) - pivot;
    return {distance, distance * distance};
  }
  static State merge(State a, State b) { return {a.sum + b.sum, a.squares + b.squares}; }
  void finish(double* result, State window) const {
    store(result, spread_of<kTakesRoot>(count, factor, window.sum, window.squares));
  }
};

/// Up to this size, reading each window whole costs less than the scan.
constexpr Offset kShortVariance = 7;

/// Each window has at least two cells, and its first is its pivot.
template <bool kTakesRoot>
[[gnu::noinline]] void short_variances(simd::F64 count, simd::F64 factor, const double* in, double* out, Pass pass) {
  constexpr size_t kVectors = simd::kMostTotals / 2;
  const Offset last = (pass.size - 1) * pass.pitch;
  for (const double* end = in + pass.results(); in < end; in += 2 * kVectors, out += 2 * kVectors) {
    simd::F64 pivots[kVectors];
    simd::F64 sums[kVectors];
    simd::F64 squares[kVectors];
    const double* cells = in + last;
    simd::unroll<kVectors>([&](Offset k) {
      sums[k] = simd::load(cells + 2 * k) - (pivots[k] = simd::load(in + 2 * k));
      squares[k] = sums[k] * sums[k];
    });
    while ((cells -= pass.pitch) != in) {
      simd::unroll<kVectors>([&](Offset k) {
        const simd::F64 distance = simd::load(cells + 2 * k) - pivots[k];
        sums[k] += distance;
        squares[k] += distance * distance;
      });
    }
    simd::unroll<kVectors>(
        [&](Offset k) { simd::store(out + 2 * k, spread_of<kTakesRoot>(count, factor, sums[k], squares[k])); });
  }
}

template <bool kTakesRoot>
void slide_variance(Workspace& space, double factor, const double* in, double* out, Pass pass) {
  const simd::F64 count = simd::splat(static_cast<double>(pass.size));
  if (pass.size > 1 && pass.size <= kShortVariance) {
    if (out != nullptr) short_variances<kTakesRoot>(count, simd::splat(factor), in, out, pass);
  } else {
    slide_two_lanes(space, CompleteMomentsOp<kTakesRoot>{{}, count, simd::splat(factor)}, in, out, pass);
  }
}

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
    slide_variance<true>(space, 1 / divisor, in, out, pass);
  } else {
    slide_variance<false>(space, divisor, in, out, pass);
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
