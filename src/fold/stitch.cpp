#include "fold/stitch.hpp"

#include <cassert>

#include "array/io.hpp"
#include "array/tiles.hpp"

namespace ndwindow {
namespace {

/// The largest canvas that is loaded once for a whole batch, in tiles.
constexpr Index kCanvasTiles = 128;
/// Loading and storing a canvas for one patch costs about as much as moving this many more cells.
constexpr Index kCellsPerLoad = 1000;

/// The cells that adjacent positions land on: one stretch, or two where they wrap.
Stretches footprint(Boundary boundary, Index length, const Lattice& lattice) {
  Stretches stretches;
  const Index period = period_of(boundary, length);
  if (period > 0 && lattice.count >= period) {
    stretches.add({0, length});
    return stretches;
  }
  PerAxis<Range> ranges;
  for (Index at = 0; at < lattice.count;) {
    const Segment segment = segment_at(boundary, length, lattice, at);
    at = segment.end();
    if (segment.is_fill) continue;
    const Index last = segment.cell + (segment.count - 1) * segment.delta;
    ranges.insert_sorted({std::min(segment.cell, last), std::max(segment.cell, last) + 1},
                         [](Range a, Range b) { return a.start < b.start; });
  }
  for (const Range range : ranges) stretches.add(range);
  return stretches;
}

PerAxis<Stretches> footprint(const Boundaries& boundaries, const Dims& shape, const Box& box) {
  PerAxis<Stretches> axes;
  for (int axis = 0; axis < box.size(); ++axis)
    axes.push(footprint(boundary_on(boundaries, axis), shape[axis], box[axis]));
  return axes;
}

/// Calls `use(stamp)` for each patch, or for each part of one that is larger than a tile.
template <class Use>
void for_each_stamp(Context& context, const Array& patches, const Placement& placement, const Weights& weights,
                    const Dims& smallest_part, Canvas& canvas, Use use) {
  Stamp stamp;
  stamp.dtype = stamp_dtype(patches.dtype);
  stamp.weight_strides = weights.strides;
  const Offset width = width_of(stamp.dtype);
  Dims chunk = Dims::of({1});
  for (const Index extent : smallest_part) chunk.push(extent);
  lengthen_runs(patches.shape, patches.strides, ceil_div(context.tile_bytes, 512), chunk);
  chunk = grow_tile(patches.shape, context.tile_bytes / width, chunk);

  Buffer buffer;
  std::byte* values = buffer.get(context, product(chunk) * width);
  PatchOrigins origins(context, placement);
  Dims origin(placement.extent.size(), 0);
  for (Tiles chunks(patches.shape, chunk); context.ok() && chunks.next();) {
    read(context, patches.box(chunks.origin, chunks.extent), stamp.dtype, values);
    canvas.survey(stamp.dtype, values, static_cast<Offset>(product(chunks.extent)), weights);
    Dims part_origin = chunks.origin;
    Dims part_extent = chunks.extent;
    const Index first = part_origin.take(0);
    const Index count = part_extent.take(0);
    stamp.box = box_at(part_origin, part_extent);
    stamp.value_strides = dense_strides(part_extent);
    stamp.weights = weights.values == nullptr ? nullptr : weights.values + dot(part_origin, weights.strides);
    stamp.values = values;
    const Index part_bytes = product(part_extent) * width;
    for (Index i = 0; i < count && context.ok(); ++i, stamp.values += part_bytes) {
      origins.place(first + i, origin);
      for (int axis = 0; axis < origin.size(); ++axis) stamp.box[axis].first = origin[axis] + part_origin[axis];
      use(stamp);
    }
  }
}

}  // namespace

bool stitch_add(Context& context, const Array& patches, const Placement& placement, const Blend& blend,
                const Stitching& state) {
  assert(placement.extent.size() == state.totals.rank());
  assert(patches.shape[0] == placement.count());
  if (placement.count() == 0) return blend.may_overflow;
  const Box bounds = bounds_of(context, placement);
  const Dims& shape = state.totals.shape;
  if (!context.ok() || patches.size() == 0 || product(shape) == 0) return blend.may_overflow;
  const Weights weights(context, blend, shape.size());
  Canvas canvas(context, blend, shape, state.cover.shape);
  // A part spans the axes of constant cover whole, or the cover would count each patch once per part.
  Dims smallest_part = placement.extent;
  for (const Index axis : placement.axes) smallest_part[axis] = 1;

  Dims origin;
  Dims extent;
  for (const Stretches& axis : footprint(blend.boundaries, shape, bounds)) {
    if (axis.count == 0) return blend.may_overflow;
    origin.push(axis.ranges[0].start);
    extent.push(axis.ranges[axis.count - 1].stop - axis.ranges[0].start);
  }
  const Index cells = product(extent);
  if (cells * Index{sizeof(double)} <= kCanvasTiles * context.tile_bytes &&
      cells / placement.count() <= product(placement.extent) + kCellsPerLoad) {
    canvas.load(origin, extent, state.totals, state.cover);
    for_each_stamp(context, patches, placement, weights, smallest_part, canvas,
                   [&](const Stamp& stamp) { canvas.stamp(stamp); });
    canvas.store(state.totals, state.cover);
    return canvas.may_overflow;
  }
  for_each_stamp(context, patches, placement, weights, smallest_part, canvas, [&](const Stamp& stamp) {
    const PerAxis<Stretches> stretches = footprint(blend.boundaries, shape, stamp.box);
    for (StretchBoxes boxes(stretches); boxes.next();) {
      canvas.load(boxes.origin, boxes.extent, state.totals, state.cover);
      canvas.stamp(stamp);
      canvas.store(state.totals, state.cover);
    }
  });
  return canvas.may_overflow;
}

void stitch_finish(Context& context, const Blend& blend, const Stitching& state, const Array& out) {
  assert(state.totals.shape == out.shape);
  Canvas canvas(context, blend, out.shape, state.cover.shape);
  const Dims tile = dense_tile(out.shape, context.tile_bytes / Index{sizeof(double)});
  for (Tiles tiles(out.shape, tile); context.ok() && tiles.next();) {
    canvas.load(tiles.origin, tiles.extent, state.totals, state.cover);
    canvas.finish(out);
  }
}

}  // namespace ndwindow
