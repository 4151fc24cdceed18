// Covariance, correlation and slope along one axis, with pivots for each block of the scan.
#include "rolling/ops/covariance.hpp"

#include "rolling/fast/kernels.hpp"
#include "rolling/scan/block_scan.hpp"

namespace ndwindow {
namespace {

/// For windows that have all their values.
struct CompleteCovarianceOp : TwoLanes {
  using State = PairSums;
  simd::F64 count;
  simd::F64 divisor;  ///< n · (n − ddof), or NaN.
  Reducer reducer;
  simd::F64 x_pivot{};
  simd::F64 y_pivot{};

  void anchor(const double* cell) {
    x_pivot = load(cell);
    y_pivot = load(cell + plane);
  }
  State lift(const double* cell) const { return PairSums::of(load(cell) - x_pivot, load(cell + plane) - y_pivot); }
  static State merge(const State& a, const State& b) { return a + b; }
  void finish(double* result, const State& window) const { store(result, window.result(reducer, count, divisor)); }
};

/// CovarianceOp with the same pivots for both scans, wherever the cell that all windows of a block share has values.
struct AnchoredCovarianceOp : CovarianceOp {
  struct State {
    Vec count;
    PairSums sums;
  };
  Vec x_pivot{};
  Vec y_pivot{};

  using CovarianceOp::CovarianceOp;
  static void add() = delete;
  static void settle() = delete;

  bool anchor(const double* cell) {
    y_pivot = load(cell + plane);
    return !simd::any(~simd::is_number(x_pivot = load(cell)));
  }
  CovarianceOp general() const { return *this; }
  State lift(const double* cell) const {
    const Count valid = simd::is_number(load(cell));
    return {simd::keep(valid, simd::splat(1.0)),
            PairSums::of(simd::keep(valid, load(cell) - x_pivot), simd::keep(valid, load(cell + plane) - y_pivot))};
  }
  static State merge(const State& a, const State& b) { return {a.count + b.count, a.sums + b.sums}; }
  [[gnu::always_inline]] void finish(double* result, const State& window) const {
    CovarianceOp::finish(result, {window.count, x_pivot, y_pivot, window.sums});
  }
};

}  // namespace

Values anchored_covariance(Workspace& space, Pass pass, const Statistic& statistic, Values tile, bool skips) {
  const auto* in = static_cast<const double*>(tile.data);
  auto* out = space.last<double>(pass.results());
  if (skips) {
    slide_two_lanes(space, AnchoredCovarianceOp(statistic, tile.plane), in, out, pass);
    return {out};
  }
  const auto count = static_cast<double>(pass.size);
  const double divisor = count > statistic.ddof ? count * (count - statistic.ddof) : kNaN;
  const CompleteCovarianceOp op{{.plane = tile.plane}, simd::splat(count), simd::splat(divisor), statistic.reducer};
  slide_two_lanes(space, op, in, out, pass);
  return {out};
}

}  // namespace ndwindow
