#include "rolling/fixed/general_scan.hpp"

#include <cassert>

#include "rolling/ops/with_op.hpp"
#include "rolling/scan/several_axes.hpp"

namespace ndwindow {

Values reduce_by_scan(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  assert(tile.dtype == DType::kFloat64);
  const PerAxis<Pass> passes = passes_of(grid);
  const auto* values = static_cast<const double*>(tile.data);
  return with_op(statistic, [&]<WindowOp Op>(const Op& op) -> Values {
    if constexpr (!Ordered<Op>) {
      if (passes.size() > 1) return {slide_states(space, op, passes, static_cast<Offset>(grid.tile_cells()), values)};
    }
    assert(passes.size() == 1);
    auto* results = space.next<double>(passes[0].results());
    slide_two_lanes(space, op, values, results, passes[0]);
    return {results};
  });
}

}  // namespace ndwindow
