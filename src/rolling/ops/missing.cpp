#include "rolling/ops/missing.hpp"

#include "array/io.hpp"
#include "array/tiles.hpp"
#include "rolling/ops/cell_reader.hpp"

namespace ndwindow {

void copy_marking_missing(Context& context, const Array& x, const std::optional<Scalar>& missing, const Array& to) {
  Statistic statistic;
  statistic.missing = missing;
  CellReader reader(x, statistic);
  Workspace space(context);
  const Dims tile = dense_tile(x.shape, context.tile_bytes / Index{sizeof(double)});
  for (Tiles tiles(x.shape, tile); context.ok() && tiles.next();) {
    const Values cells = reader.read(space, box_at(tiles.origin, tiles.extent), DType::kFloat64);
    write(context, to.box(tiles.origin, tiles.extent), DType::kFloat64, cells.data);
  }
}

}  // namespace ndwindow
