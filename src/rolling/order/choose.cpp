// Which kernel sorts the windows of a tile.
#include "rolling/order/kernels.hpp"
#include "rolling/order/order.hpp"
#include "rolling/scan/offsets.hpp"

namespace ndwindow {
namespace {

/// The most cells for which a network beats sliding. Sliding costs the same for any length of one axis, but grows with
/// the window's other sides.
struct NetworkLimit {
  Index on_one_axis;
  Index on_several;
};

NetworkLimit network_limit(Reducer reducer, DType dtype) {
  if (dtype == DType::kUint8) return {reducer == Reducer::kMode ? 64 : 32, kMaxNetworkCells};
  if (dtype == DType::kFloat32) return {32, 64};
  return reducer == Reducer::kMad ? NetworkLimit{40, 64} : NetworkLimit{18, 36};
}

/// Histograms of bytes beat a network from this many cells on.
constexpr Index kFewestHistogramCells = 26;

}  // namespace

DType dtype_for_order(const Statistic& statistic, const Dims& /*size*/, DType narrowest) {
  return statistic.reducer == Reducer::kQuantile || statistic.reducer == Reducer::kMode ? narrowest : DType::kFloat64;
}

Values reduce_in_order(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  const Index cells = cells_in_window(space, grid);
  if (cells < statistic.min_periods) {
    auto* out = space.next<double>(grid.tile_cells());
    if (out != nullptr) std::fill_n(out, grid.tile_cells(), kNaN);
    return {out};
  }

  const bool is_quantile = statistic.reducer == Reducer::kQuantile;
  const bool by_histograms =
      is_quantile && space.footprint == nullptr && cells >= kFewestHistogramCells && suits_histograms(grid, tile.dtype);
  if (statistic.reducer == Reducer::kRank) {
    if (suits_counting(grid)) return rank_by_counting(space, grid, statistic, static_cast<const double*>(tile.data));
  } else if (!by_histograms) {
    const NetworkLimit limit = network_limit(statistic.reducer, tile.dtype);
    const bool has_one_axis =
        cells == *std::max_element(grid.size.begin(), grid.size.end()) && space.footprint == nullptr;
    if (cells <= (has_one_axis ? limit.on_one_axis : limit.on_several)) {
      return order_by_network(space, grid, statistic, tile);
    }
  }
  if (!is_quantile || tile.dtype != DType::kUint8) tile = space.widened(tile, grid.tile_cells());
  if (tile.data == nullptr) return {};
  return (by_histograms ? quantile_by_histograms : order_by_sliding)(space, grid, statistic, tile);
}

}  // namespace ndwindow
