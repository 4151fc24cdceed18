// Skewness and kurtosis along one axis, with one pivot for each block of the scan.
#include "rolling/ops/shape.hpp"

#include "rolling/fast/kernels.hpp"
#include "rolling/scan/block_scan.hpp"

namespace ndwindow {
namespace {

/// For windows that have all their values.
template <bool kIsKurtosis>
struct CompleteShapeOp : TwoLanes {
  using State = PowerSums;
  simd::F64 count;    ///< NaN if it is too low.
  simd::F64 to_mean;  ///< -1 / count.
  simd::F64 pivot{};

  void anchor(const double* cell) { pivot = load(cell); }
  State lift(const double* cell) const { return used(PowerSums::of(load(cell) - pivot)); }
  static State merge(const State& a, const State& b) { return used(a + b); }
  void finish(double* result, const State& window) const {
    const PowerSums central = window.shifted(count, window.first * to_mean);
    store(result, kIsKurtosis ? kurtosis(count, central) : skewness(count, central));
  }

 private:
  /// Lets the compiler drop the sum that a skewness does not need.
  static State used(State sums) {
    if (!kIsKurtosis) sums.fourth = simd::F64{};
    return sums;
  }
};

/// ShapeOp with one pivot for both scans, wherever the cell that all windows of a block share has a value.
struct AnchoredShapeOp : ShapeOp {
  struct State {
    Vec count;
    PowerSums sums;
  };
  Vec pivot{};

  using ShapeOp::ShapeOp;
  static void add() = delete;
  static void settle() = delete;

  bool anchor(const double* cell) { return !simd::any(~simd::is_number(pivot = load(cell))); }
  ShapeOp general() const { return *this; }
  State lift(const double* cell) const {
    const Count valid = simd::is_number(load(cell));
    return {simd::keep(valid, simd::splat(1.0)), PowerSums::of(simd::keep(valid, load(cell) - pivot))};
  }
  static State merge(const State& a, const State& b) { return {a.count + b.count, a.sums + b.sums}; }
  [[gnu::always_inline]] void finish(double* result, const State& window) const {
    ShapeOp::finish(result, {window.count, pivot, window.sums});
  }
};

}  // namespace

Values anchored_shape(Workspace& space, Pass pass, const Statistic& statistic, Values tile, bool skips) {
  const auto* in = static_cast<const double*>(tile.data);
  auto* out = space.last<double>(pass.results());
  const simd::F64 count = simd::splat(pass.size < fewest_for_shape(statistic) ? kNaN : static_cast<double>(pass.size));
  if (skips) {
    slide_two_lanes(space, AnchoredShapeOp(statistic), in, out, pass);
  } else if (statistic.reducer == Reducer::kKurt) {
    slide_two_lanes(space, CompleteShapeOp<true>{{}, count, -1.0 / count}, in, out, pass);
  } else {
    slide_two_lanes(space, CompleteShapeOp<false>{{}, count, -1.0 / count}, in, out, pass);
  }
  return {out};
}

}  // namespace ndwindow
