// Which kernel sorts the windows of a tile.
#include "rolling/order/kernels.hpp"
#include "rolling/order/order.hpp"

namespace ndwindow {

DType dtype_for_order(const Statistic& /*statistic*/, const Dims& size, DType narrowest) {
  return narrowest == DType::kFloat32 && !suits_network(size, narrowest) ? DType::kFloat64 : narrowest;
}

Values reduce_in_order(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  if (tile.dtype == DType::kUint8 && suits_histograms(grid))
    return quantile_by_histograms(space, grid, statistic, tile);
  if (suits_network(grid.size, tile.dtype)) return quantile_by_network(space, grid, statistic, tile);
  return order_by_sliding(space, grid, statistic, tile);
}

}  // namespace ndwindow
