// The block scan over several axes, for any Op whose merge needs no settings: one pass for each.
#pragma once

#include "rolling/scan/block_scan.hpp"

namespace ndwindow {

/// An Op whose cells and results are whole states, for the passes of a window with several axes. Each field of a
/// state lies in a plane of its own, laid out like the tile.
template <WindowOp Op>
struct Carried {
  using Value = typename Op::Value;
  using State = typename Op::State;
  static constexpr Offset kLanes = Op::kLanes;
  static constexpr size_t kFields = sizeof(State) / sizeof(simd::Vec<Value>);
  struct Fields {
    simd::Vec<Value> field[kFields];
  };
  Offset plane;

  State lift(const Value* cell) const {
    Fields fields;
    simd::unroll<kFields>([&](Offset k) { fields.field[k] = simd::load(cell + k * plane); });
    return simd::bits_as<State>(fields);
  }
  static State merge(State a, State b) { return Op::merge(a, b); }
  static State settle(State state)
    requires Settles<Op>
  {
    return Op::settle(state);
  }
  void finish(Value* result, State window) const {
    const auto fields = simd::bits_as<Fields>(window);
    simd::unroll<kFields>([&](Offset k) { simd::store(result + k * plane, fields.field[k]); });
  }
};

/// Gives the results of a tile of `cells` cells, or null after a failure.
template <WindowOp Op>
void* slide_states(Workspace& space, const Op& op, const PerAxis<Pass>& passes, Offset cells,
                   const typename Op::Value* tile) {
  using Value = typename Op::Value;
  const Carried<Op> carried{cells + 2 * Op::kLanes};
  const Index room = Index{carried.plane} * Carried<Op>::kFields;
  auto* states = space.next<Value>(room);
  if (states == nullptr) return nullptr;
  for (Offset i = 0; i < cells; i += Op::kLanes) carried.finish(states + i, op.lift(tile + i));
  // The spare lane of the last vector is read too, and a stale count there could overflow.
  const auto clear_spare_lane = [&] { carried.finish(states + cells, typename Op::State{}); };
  clear_spare_lane();
  for (const Pass& pass : passes) {
    auto* merged = space.next<Value>(room);
    scan_blocks(space, carried, states, merged, pass);
    states = merged;
    cells = pass.results();
    clear_spare_lane();
  }
  auto* results = space.next<Value>(cells);
  for (Offset i = 0; i < cells && results != nullptr; i += Op::kLanes) op.finish(results + i, carried.lift(states + i));
  return results;
}

}  // namespace ndwindow
