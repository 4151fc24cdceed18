// What a mergeable statistic has to say about itself. The scans of this folder do the rest, for every kind of window.
// Nothing is ever subtracted from a state, so a result depends on its own window alone.
#pragma once

#include <concepts>

#include "array/dims.hpp"
#include "simd.hpp"

namespace ndwindow {

/// An Op works on kLanes columns at once. Its State sums up a stretch of cells: `lift` gives that of one cell, `merge`
/// that of two adjacent stretches (the earlier first), and `finish` stores a window's result.
template <class Op>
concept WindowOp = requires(const Op op, typename Op::State state, typename Op::Value* cell) {
  { Op::kLanes } -> std::convertible_to<Offset>;
  { op.lift(cell) } -> std::same_as<typename Op::State>;
  { op.merge(state, state) } -> std::same_as<typename Op::State>;
  op.finish(cell, state);
};

/// `add` is a cheaper merge with one cell. The order of the cells must not matter.
template <class Op>
concept AddsCells = requires(const Op op, typename Op::State state, typename Op::Value* cell) { op.add(state, cell); };

/// `settle` is called now and then in a long scan, to keep a state accurate. The order of the cells must not matter.
template <class Op>
concept Settles = requires(const Op op, typename Op::State state) { op.settle(state); };

/// The block scan shows `anchor` a cell that lies in every window until the next call.
template <class Op>
concept Anchors = requires(Op op, typename Op::Value* cell) { op.anchor(cell); };

/// Where `anchor` gives false, the block is left to the Op that `general` gives.
template <class Op>
concept MayDecline = Anchors<Op> && requires(const Op op) { op.general(); };

/// `kIsOrdered` says that the order of the cells matters, which windows of several axes do not keep.
template <class Op>
concept Ordered = Op::kIsOrdered;

/// How many cells a scan takes between two calls of `settle`.
inline constexpr Offset kSettlingPeriod = 256;

enum class Side : uint8_t { kEarlier, kLater };

/// Extends a scan by one cell. `count` is any number that changes by one with each.
template <Side kSide, WindowOp Op>
[[gnu::always_inline]] inline typename Op::State extend(const Op& op, typename Op::State state,
                                                        const typename Op::Value* cell, Offset count) {
  if constexpr (Settles<Op>) {
    if (count % kSettlingPeriod == kSettlingPeriod - 1) [[unlikely]] {
      state = op.settle(state);
    }
  }
  if constexpr (AddsCells<Op>) {
    return op.add(state, cell);
  } else {
    // A state that can settle holds the better pivot, and `merge` keeps that of its first argument.
    constexpr bool kCellFirst = kSide == Side::kEarlier && !Settles<Op>;
    return kCellFirst ? op.merge(op.lift(cell), state) : op.merge(state, op.lift(cell));
  }
}

/// The base of Ops on two float64 lanes that need not be neighbours.
struct TwoLanes {
  using Value = double;
  static constexpr Offset kLanes = 2;
  Offset gap = 1;    ///< From the first lane to the second.
  Offset plane = 0;  ///< With two inputs, from a cell of x to that of y.

  simd::F64 load(const double* cell) const { return simd::load_apart(cell, gap); }
  void store(double* result, simd::F64 value) const { simd::store_apart(result, gap, value); }
};

}  // namespace ndwindow
