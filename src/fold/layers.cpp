#include "fold/layers.hpp"

#include <cassert>

#include "array/io.hpp"
#include "array/list.hpp"
#include "array/tiles.hpp"

namespace ndwindow {

void blend_layers(Context& context, const Array& earlier, const Array& last, const Array& starts, const Dims& axes,
                  const Blend& blend, const Array& out) {
  const Index count = earlier.shape[0] + 1;
  assert(earlier.dtype == last.dtype && last.shape == out.shape && starts.size() == count * axes.size());
  if (out.size() == 0) return;
  // Without weights, every cell has the same cover: the number of layers.
  Dims cover_shape(out.rank(), 1);
  for (const Index axis : axes) cover_shape[axis] = blend.weights ? out.shape[axis] : 1;
  Canvas canvas(context, blend, out.shape, cover_shape);
  ListReader<Index> start_at(context, starts);
  Buffer buffer;
  Blend of_layer = blend;
  Stamp stamp;
  stamp.dtype = stamp_dtype(last.dtype);

  const Dims tile = dense_tile(out.shape, context.tile_bytes / Index{sizeof(double)});
  for (Tiles tiles(out.shape, tile); context.ok() && tiles.next();) {
    canvas.clear(tiles.origin, tiles.extent);
    stamp.box = box_at(tiles.origin, tiles.extent);
    stamp.value_strides = dense_strides(tiles.extent);
    for (Index layer = 0; layer < count && context.ok(); ++layer) {
      Dims origin(out.rank(), 0);
      Dims extent(out.rank(), 1);
      for (int k = 0; k < axes.size(); ++k) {
        origin[axes[k]] = start_at[layer * axes.size() + k] + tiles.origin[axes[k]];
        extent[axes[k]] = tiles.extent[axes[k]];
      }
      if (blend.weights) of_layer.weights = blend.weights->box(origin, extent);
      const Weights weights(context, of_layer, out.rank());
      stamp.weights = weights.values;
      stamp.weight_strides = weights.strides;
      const Array values = layer + 1 < count ? earlier.row(layer) : last;
      stamp.values = borrow(context, values.box(tiles.origin, tiles.extent), stamp.dtype, buffer);
      canvas.survey(stamp.dtype, stamp.values, static_cast<Offset>(product(tiles.extent)), weights);
      canvas.stamp(stamp);
    }
    canvas.finish(out);
  }
}

}  // namespace ndwindow
