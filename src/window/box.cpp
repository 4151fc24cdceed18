#include "window/box.hpp"

#include <cassert>
#include <cstdlib>

#include "array/copy.hpp"
#include "array/io.hpp"
#include "array/tiles.hpp"

namespace ndwindow {
namespace {

/// The segments of one axis of a box. The longest is fetched from the array. Another that reads only cells which the
/// longest has too, as a reflection does, is a duplicate, and is copied within the tile instead of fetched again.
class AxisSegments {
 public:
  AxisSegments() = default;
  AxisSegments(Boundary boundary, Index length, const Lattice& lattice)
      : boundary_(boundary), length_(length), lattice_(lattice), period_(period_of(boundary, length)) {
    // Two periods hold the whole axis in one segment. The points after them are repeats.
    if (period_ > 0) lattice_.count = std::min(lattice.count, 2 * period_);
    for (Segment segment = at(0); segment.count > 0; segment = at(segment.end())) {
      if (segment.delta != 0 && segment.count > longest_.count) longest_ = segment;
    }
  }

  Segment at(Index point) const { return segment_at(boundary_, length_, lattice_, point); }
  Boundary boundary() const { return boundary_; }
  /// How many points the segments cover.
  Index covered() const { return lattice_.count; }

  /// If the segment is a duplicate, the same stretch with `cell` and `delta` saying where in the tile its values
  /// already lie, in points along this axis. Otherwise a segment with a count of 0.
  Segment source_in_tile(const Segment& segment) const {
    if (longest_.count == 0 || segment.is_fill || segment.at == longest_.at) return {};
    const Index distance = segment.cell - longest_.cell;
    if (distance % longest_.delta != 0) return {};
    const Index first = distance / longest_.delta;
    const Index delta = segment.delta / longest_.delta;
    const Index last = first + (segment.count - 1) * delta;
    if (std::min(first, last) < 0 || std::max(first, last) >= longest_.count) return {};
    return {segment.at, segment.count, longest_.at + first, delta};
  }

 private:
  Boundary boundary_ = Boundary::kConstant;
  Index length_ = 0;
  Lattice lattice_;
  Index period_ = 0;
  Segment longest_;
};

class BoxReader {
 public:
  BoxReader(Context& context, const Array& from, const Box& box, const Outside& outside)
      : context_(context), from_(from), part_(from), extent_(extent_of(box)) {
    for (int axis = 0; axis < box.size(); ++axis) axes_.push({outside.on(axis), from.shape[axis], box[axis]});
  }

  /// Reads all but the fill, in the array's own dtype.
  void read_cells(std::byte* tile) {
    strides_ = dense_strides(extent_, from_.width());
    fetch(0, from_.offset, tile);
    // Each pass spans the other axes whole. What it copies from places that are still unset, a later pass replaces.
    for (int axis = 0; axis < axes_.size() && context_.ok(); ++axis) {
      const AxisSegments& segments = axes_[axis];
      for (Segment segment = segments.at(0); segment.count > 0; segment = segments.at(segment.end())) {
        const Segment duplicate = segments.source_in_tile(segment);
        if (duplicate.count > 0) copy_within(tile, axis, duplicate);
      }
      for (Index done = segments.covered(); done < extent_[axis]; done *= 2) {
        copy_within(tile, axis, {done, std::min(done, extent_[axis] - done), 0, 1});
      }
    }
  }

  /// Sets all that lies outside on the axes with this boundary, in a tile of the fill's dtype.
  void write_fill(Boundary boundary, const Scalar& fill, std::byte* tile) const {
    const Offset width = width_of(fill.dtype);
    const CopyAxes whole = copy_axes(extent_, dense_strides(extent_, width), Dims(extent_.size(), 0));
    for (int axis = 0; axis < axes_.size(); ++axis) {
      if (axes_[axis].boundary() != boundary) continue;
      for (Segment segment = axes_[axis].at(0); segment.count > 0; segment = axes_[axis].at(segment.end())) {
        if (!segment.is_fill) continue;
        CopyAxes slab = whole;
        slab[axis].extent = segment.count;
        copy_block(tile + segment.at * slab[axis].to, fill.bytes, slab, width);
      }
    }
  }

 private:
  /// Fetches every combination of segments that are neither fill nor duplicates.
  void fetch(int axis, Index offset, std::byte* to) {
    if (axis == axes_.size()) {
      part_.offset = offset;
      return read_strided(context_, part_, to, strides_);
    }
    const AxisSegments& segments = axes_[axis];
    const Index stride = from_.strides[axis];
    for (Segment segment = segments.at(0); segment.count > 0 && context_.ok(); segment = segments.at(segment.end())) {
      if (segment.is_fill || segments.source_in_tile(segment).count > 0) continue;
      part_.shape[axis] = segment.count;
      part_.strides[axis] = segment.delta * stride;
      fetch(axis + 1, offset + segment.cell * stride, to + segment.at * strides_[axis]);
    }
  }

  void copy_within(std::byte* tile, int axis, const Segment& duplicate) const {
    const Index stride = strides_[axis];
    CopyAxes slab = copy_axes(extent_, strides_, strides_);
    slab[axis] = {duplicate.count, stride, duplicate.delta * stride};
    copy_block(tile + duplicate.at * stride, tile + duplicate.cell * stride, slab, from_.width());
  }

  Context& context_;
  const Array& from_;
  Array part_;
  Dims extent_;
  Dims strides_;
  PerAxis<AxisSegments> axes_;
};

}  // namespace

Box box_at(const Dims& origin, const Dims& extent) {
  Box box;
  for (int axis = 0; axis < origin.size(); ++axis) box.push({origin[axis], extent[axis], 1});
  return box;
}

Dims extent_of(const Box& box) {
  Dims extent;
  for (const Lattice& lattice : box) extent.push(lattice.count);
  return extent;
}

bool lies_within(const Box& box, const Dims& shape) {
  for (int axis = 0; axis < box.size(); ++axis) {
    if (!box[axis].lies_within(shape[axis])) return false;
  }
  return true;
}

void read_box(Context& context, const Array& from, const Box& box, const Outside& outside, DType as, void* tile,
              Overflow overflow) {
  assert(box.size() == from.rank());
  if (lies_within(box, from.shape)) {
    Array part = from;
    for (int axis = 0; axis < box.size(); ++axis) {
      part.offset += box[axis].first * from.strides[axis];
      part.shape[axis] = box[axis].count;
      if (box[axis].count > 1) part.strides[axis] *= box[axis].step;
    }
    return read(context, part, as, tile, overflow);
  }
  const Index count = product(extent_of(box));
  if (count == 0) return;
  for (int axis = 0; axis < box.size(); ++axis) {
    if (from.shape[axis] == 0 && !is_fill(outside.on(axis))) context.fail(Status::kEmptyAxis);
  }
  auto* bytes = static_cast<std::byte*>(tile);
  std::byte* raw = as == from.dtype ? bytes : context.unconverted.get(context, count * from.width());
  if (!context.ok()) return;

  BoxReader reader(context, from, box, outside);
  reader.read_cells(raw);
  if (as != from.dtype) {
    // The places of the fill hold junk until the end, which must not be taken for values that do not fit.
    if (is_integer(as) && overflow != Overflow::kClamp)
      reader.write_fill(Boundary::kConstant, {.dtype = from.dtype}, raw);
    convert_checked(context, from.dtype, raw, as, tile, static_cast<Offset>(count), overflow);
  }
  if (outside.has(Boundary::kConstant)) reader.write_fill(Boundary::kConstant, outside.fill.as(as), bytes);
  if (outside.has(Boundary::kMissing)) reader.write_fill(Boundary::kMissing, Scalar::of(kNaN).as(as), bytes);
}

void extract(Context& context, const Array& from, const Dims& origin, const Outside& outside, const Array& to) {
  assert(origin.size() == from.rank() && to.rank() == from.rank());
  if (to.size() == 0) return;
  if (lies_within(box_at(origin, to.shape), from.shape)) return copy(context, from.box(origin, to.shape), to);
  const Dims tile = moving_tile(to.shape, from.strides, std::max(from.width(), to.width()), context.tile_bytes);
  Buffer buffer;
  for (Tiles tiles(to.shape, tile); context.ok() && tiles.next();) {
    Box box = box_at(tiles.origin, tiles.extent);
    for (int axis = 0; axis < box.size(); ++axis) box[axis].first += origin[axis];
    const Array part = to.box(tiles.origin, tiles.extent);
    const TileWriter writer(context, part, buffer);
    read_box(context, from, box, outside, to.dtype, writer.values, to.overflow);
  }
}

}  // namespace ndwindow
