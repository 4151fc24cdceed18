// Covariance and correlation along one axis where no cell has to be skipped, with pivots for each block of the scan.
#include "rolling/ops/covariance.hpp"

#include "rolling/fast/kernels.hpp"
#include "rolling/scan/block_scan.hpp"

namespace ndwindow {
namespace {

struct CompleteCovarianceOp : TwoLanes {
  using State = PairSums;
  simd::F64 count;
  simd::F64 divisor;  ///< n · (n − ddof), or NaN.
  bool is_correlation;
  simd::F64 x_pivot{};
  simd::F64 y_pivot{};

  void anchor(const double* cell) {
    x_pivot = load(cell);
    y_pivot = load(cell + plane);
  }
  State lift(const double* cell) const { return PairSums::of(load(cell) - x_pivot, load(cell + plane) - y_pivot); }
  static State merge(const State& a, const State& b) { return a + b; }
  void finish(double* result, const State& window) const {
    store(result, is_correlation ? window.correlation(count) : window.scaled_comoment(count) / divisor);
  }
};

}  // namespace

Values complete_covariance(Workspace& space, Pass pass, const Statistic& statistic, Values tile) {
  auto* out = space.last<double>(pass.results());
  const auto count = static_cast<double>(pass.size);
  const double divisor = count > statistic.ddof ? count * (count - statistic.ddof) : kNaN;
  const CompleteCovarianceOp op{
      {.plane = tile.plane}, simd::splat(count), simd::splat(divisor), statistic.reducer == Reducer::kCorr};
  slide_two_lanes(space, op, static_cast<const double*>(tile.data), out, pass);
  return {out};
}

}  // namespace ndwindow
