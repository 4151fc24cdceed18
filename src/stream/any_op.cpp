#include "stream/any_op.hpp"

#include <new>

#include "rolling/ops/exact.hpp"
#include "rolling/ops/with_op.hpp"

namespace ndwindow {
namespace {

using Vec = AnyOp::Vec;

/// A scale is a power of this step that brings the largest value of a state between kLeastOrdinary and its inverse.
/// There the fourth power of a value, or of the least distance between two, is far from both ends of float64's range.
constexpr double kScaleStep = 0x1p320;
constexpr double kLeastOrdinary = 0x1p-160;
constexpr double kLargestScale = kScaleStep * kScaleStep * kScaleStep;

/// A state of up to this many values loses too little to cancellation to be worth the division in `settle`.
constexpr double kMostUnsettled = 32;

/// Makes a state that of its values times `factor`. The Ops that only compare values are never scaled.
template <class State>
void multiply(State& state, Vec factor) {
  if constexpr (requires { state.pivot; }) state.pivot *= factor;
  if constexpr (requires { state.sum; }) state.sum *= factor;
  if constexpr (requires { state.squares; }) state.squares = state.squares * factor * factor;
  if constexpr (requires { state.low; }) {
    state.low *= factor;
    state.high *= factor;
  }
  if constexpr (requires { state.sums; }) {
    const auto [first, second, third, fourth] = state.sums;
    const Vec square = factor * factor;
    state.sums = {first * factor, second * square, third * square * factor, fourth * square * square};
  }
}

/// `factor` in the lanes of the mask, and 1 in the others.
[[gnu::noinline]] Vec factor_where(simd::Mask<double> mask, double factor) {
  return simd::select(mask, simd::splat(factor), simd::splat(1.0));
}

}  // namespace

template <class Op>
void AnyOp::adopt(const Op& given) {
  using State = typename Op::State;
  using Value = typename Op::Value;
  static_assert(sizeof(Op) <= sizeof(op_) && sizeof(State) <= (kMostVectors - 1) * sizeof(Vec));
  new (op_) Op(given);
  static constexpr Methods kMethods = {
      sizeof(State) / sizeof(Vec),
      [](const void* op, const void* cell, void* state) {
        Value values[Op::kLanes];
        std::memcpy(values, cell, sizeof(values));
        simd::store(state, static_cast<const Op*>(op)->lift(values));
      },
      [](const void* op, const void* earlier, const void* later, void* merged) {
        State state = static_cast<const Op*>(op)->merge(simd::load_as<State>(earlier), simd::load_as<State>(later));
        if constexpr (Settles<Op>) {
          if (simd::any(state.count > kMostUnsettled)) state = Op::settle(state);
        }
        simd::store(merged, state);
      },
      [](const void* op, const void* state, void* result) {
        Value values[Op::kLanes];
        static_cast<const Op*>(op)->finish(values, simd::load_as<State>(state));
        std::memcpy(result, values, sizeof(values));
      },
      [](void* state, Vec factor) {
        auto scaled = simd::load_as<State>(state);
        multiply(scaled, factor);
        simd::store(state, scaled);
      },
  };
  methods_ = &kMethods;
}

AnyOp::AnyOp(const Statistic& statistic, bool is_exact)
    : powers_(is_exact ? Powers{} : traits_of(statistic.reducer).powers) {
  assert(traits_of(statistic.reducer).inputs == 1);
  if (is_exact) {
    adopt(ExactOp{statistic.reducer});
    return;
  }
  with_op(statistic, [this]<class Op>(const Op& op) {
    if constexpr (!std::is_same_v<Op, CovarianceOp> && !std::is_same_v<Op, MeanByOp>) adopt(op);
  });
}

void AnyOp::lift(Vec cell, Vec* state) const {
  Vec scale = simd::splat(1.0);
  while (powers_.highest > 0) {
    const Vec size = simd::abs(cell);
    const auto is_huge = (size >= 1 / kLeastOrdinary) & (size < kInfinity);
    // A plain sum cannot underflow. Zero and NaN take the largest scale, so that they never lower that of a merge.
    auto is_tiny = ~(size >= kLeastOrdinary) & (scale < kLargestScale);
    if (powers_.highest == 1) is_tiny = simd::Mask<double>{};
    if (!simd::any(is_huge | is_tiny)) break;
    const Vec factor = factor_where(is_huge, 1 / kScaleStep) * factor_where(is_tiny, kScaleStep);
    cell *= factor;
    scale *= factor;
  }
  state[0] = scale;
  methods_->lift(op_, &cell, state + 1);
}

/// Copies a state, with no lane's scale above `scale`. It goes a step at a time, as the whole factor could underflow to
/// 0 and turn an infinity into NaN.
[[gnu::noinline]] void AnyOp::shrink(const Vec* state, Vec scale, Vec* shrunk) const {
  for (Offset i = 0; i < vectors(); ++i) shrunk[i] = state[i];
  while (simd::any(shrunk[0] > scale)) {
    const Vec factor = factor_where(shrunk[0] > scale, 1 / kScaleStep);
    shrunk[0] *= factor;
    methods_->multiply(shrunk + 1, factor);
  }
}

void AnyOp::merge(const Vec* earlier, const Vec* later, Vec* merged) const {
  Vec shrunk[2][kMostVectors];
  if (simd::any(earlier[0] != later[0])) [[unlikely]] {
    shrink(earlier, later[0], shrunk[0]);
    shrink(later, earlier[0], shrunk[1]);
    earlier = shrunk[0];
    later = shrunk[1];
  }
  merged[0] = earlier[0];
  methods_->merge(op_, earlier + 1, later + 1, merged + 1);
}

Vec AnyOp::finish(const Vec* state) const {
  Vec result;
  methods_->finish(op_, state + 1, &result);
  for (int power = 0; power < powers_.result; ++power) result /= state[0];
  return result;
}

}  // namespace ndwindow
