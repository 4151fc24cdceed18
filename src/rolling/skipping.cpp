// Sliding the Ops of monoids.hpp over any number of axes.
#include "rolling/kernels.hpp"
#include "rolling/monoids.hpp"
#include "rolling/slide.hpp"

namespace ndwindow {
namespace {

/// An Op whose cells and results are whole states, for the passes of a window with several axes. Each field of a
/// state lies in a plane of its own, laid out like the tile.
template <class Op>
struct Carried {
  using Value = typename Op::Value;
  using State = typename Op::State;
  static constexpr Offset kLanes = Op::kLanes;
  static constexpr size_t kFields = sizeof(State) / 16;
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
  static State settle(State state) {
    if constexpr (requires { Op::settle(state); }) return Op::settle(state);
    return state;
  }
  void finish(Value* result, State window) const {
    const auto fields = simd::bits_as<Fields>(window);
    simd::unroll<kFields>([&](Offset k) { simd::store(result + k * plane, fields.field[k]); });
  }
};

template <class Op>
void* slide_states(Workspace& space, const Op& op, const PerAxis<Pass>& passes, Offset cells,
                   const typename Op::Value* tile) {
  using Value = typename Op::Value;
  const Carried<Op> carried{cells + 2 * Op::kLanes};
  const Index room = Index{carried.plane} * Carried<Op>::kFields;
  auto* states = space.next<Value>(room);
  if (states == nullptr) return nullptr;
  for (Offset i = 0; i < cells; i += Op::kLanes) carried.finish(states + i, op.lift(tile + i));
  for (const Pass& pass : passes) {
    auto* merged = space.next<Value>(room);
    scan_blocks(space, carried, states, merged, pass);
    states = merged;
    cells = pass.results();
    // The spare lane of the last vector is read too, and a stale count there could overflow.
    carried.finish(states + cells, typename Op::State{});
  }
  auto* results = space.next<Value>(cells);
  for (Offset i = 0; i < cells && results != nullptr; i += Op::kLanes) op.finish(results + i, carried.lift(states + i));
  return results;
}

template <class Op>
Values slide_once(Workspace& space, const Op& op, Pass pass, Values tile) {
  auto* results = space.next<double>(pass.results());
  slide_two_lanes(space, op, static_cast<const double*>(tile.data), results, pass);
  return {results};
}

}  // namespace

Values reduce_skipping(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile,
                       bool sums_are_exact) {
  const PerAxis<Pass> passes = passes_of(grid);
  const bool is_spread = statistic.reducer == Reducer::kVar || statistic.reducer == Reducer::kStd;
  const bool needs_range = statistic.reducer == Reducer::kMean && !sums_are_exact;
  if (passes.size() > 1 || tile.dtype != DType::kFloat64) {
    const auto cells = static_cast<Offset>(grid.tile_cells());
    const auto* values = static_cast<const double*>(tile.data);
    if (is_spread) return {slide_states(space, MomentsOp(statistic), passes, cells, values)};
    if (needs_range) return {slide_states(space, MeanOp(statistic), passes, cells, values)};
    return plain_skipping(space, grid, statistic, tile);
  }
  if (is_spread) {
    bool cancelled = false;
    const AnchoredMomentsOp op(statistic, passes[0].size > kMostCancellation ? &cancelled : nullptr);
    const Values results = slide_once(space, op, passes[0], tile);
    if (cancelled) {
      slide_two_lanes(space, op.general(), static_cast<const double*>(tile.data), static_cast<double*>(results.data),
                      passes[0]);
    }
    return results;
  }
  if (statistic.reducer == Reducer::kMean && sums_are_exact)
    return slide_once(space, SumOp(statistic), passes[0], tile);
  return with_monoid(statistic, [&](const auto& op) { return slide_once(space, op, passes[0], tile); });
}

}  // namespace ndwindow
