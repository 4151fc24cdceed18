#include "rolling/fixed/general_scan.hpp"

#include <cassert>

#include "rolling/ops/with_op.hpp"
#include "rolling/scan/offsets.hpp"
#include "rolling/scan/several_axes.hpp"

namespace ndwindow {
namespace {

template <class Op, class... Others>
constexpr bool kIsAmong = (std::is_same_v<Op, Others> || ...);

// Scans that the shortcuts never leave to this file, which need not be in the download.
template <class Op>
constexpr bool kNeedsOnePass = !kIsAmong<Op, MomentsOp, ShapeOp, CovarianceOp>;
template <class Op>
constexpr bool kNeedsOtherShapes = !kIsAmong<Op, SumOp, ExtremeOp, PositionOp>;

template <WindowOp Op>
typename Op::Value* scan_footprint(Workspace& space, const Grid& grid, const Op& op, const typename Op::Value* tile) {
  const Offset* offsets = list_cells(space, grid);
  auto* results = space.next<typename Op::Value>(grid.result_span());
  if (results == nullptr) return nullptr;
  for (Grid::Lines lines(grid, Op::kLanes); lines.next();) {
    scan_offsets(op, offsets, static_cast<Offset>(space.footprint_cells), tile + lines.first, results + lines.first,
                 lines.length);
  }
  return results;
}

}  // namespace

Values reduce_by_scan(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  assert(tile.dtype == DType::kFloat64);
  const PerAxis<Pass> passes = passes_of(grid);
  const auto* values = static_cast<const double*>(tile.data);
  const auto scan = [&]<WindowOp Op>(const Op& op) -> Values {
    if constexpr (kNeedsOtherShapes<Op>) {
      if (space.footprint != nullptr) return {scan_footprint(space, grid, op, values)};
    }
    if constexpr (kNeedsOtherShapes<Op> && !Ordered<Op>) {
      if (passes.size() > 1) return {slide_states(space, op, passes, static_cast<Offset>(grid.tile_cells()), values)};
    }
    assert(passes.size() == 1 && space.footprint == nullptr && kNeedsOnePass<Op>);
    auto* results = space.last<double>(passes[0].results());
    if constexpr (kNeedsOnePass<Op>) slide_two_lanes(space, op, values, results, passes[0]);
    return {results};
  };
  return with_op(statistic, scan, tile.plane);
}

Wide* reduce_exactly(Workspace& space, const Grid& grid, Reducer reducer, Wide* tile) {
  if (space.footprint != nullptr) return scan_footprint(space, grid, ExactOp{reducer}, tile);
  for (const Pass& pass : passes_of(grid)) {
    auto* out = space.next<Wide>(pass.results());
    if (out != nullptr) scan_blocks(space, ExactOp{reducer}, tile, out, pass);
    tile = out;
  }
  return space.context.ok() ? tile : nullptr;
}

}  // namespace ndwindow
