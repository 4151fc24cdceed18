#include "array/copy.hpp"

#include <cassert>
#include <cstdlib>

#include "array/io.hpp"
#include "array/tiles.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// Gives false, having done nothing, unless the copy is made of runs that are best sent as they are.
bool send_directly(Context& context, const Array& from, const Array& to) {
  if (from.dtype != to.dtype || !from.storage->can_send(*to.storage)) return false;
  const Index width = from.width();
  Index run = width;
  CopyAxes axes;
  for (int axis = 0; axis < from.rank(); ++axis) {
    axes.push({from.shape[axis], to.strides[axis] * width, from.strides[axis] * width});
  }
  if (axes.size() > 0 && axes.back().to != width) return false;
  if (axes.size() > 0 && axes.back().from == width) run *= axes.pop().extent;
  const auto is_far = [run](const CopyAxis& axis) { return std::abs(axis.from) > run + cheap_gap(run); };
  if (run < kDirectRunBytes && !std::all_of(axes.begin(), axes.end(), is_far)) return false;
  send_runs(context, *from.storage, from.offset * width, *to.storage, to.offset * width, axes, run);
  return true;
}

/// One factor or term of `copy_scaled`. It is read again only when a tile needs other values than the last did.
class Operand {
 public:
  explicit Operand(const Array& array) : array_(array) {}

  const double* tile(Context& context, const Tiles& tiles) {
    const Array part = array_.box(tiles.origin, tiles.extent);
    auto* values = buffer_.get<double>(context, part.size());
    if (!held_ || part.offset != offset_ || part.shape != extent_) read(context, part, DType::kFloat64, values);
    held_ = true;
    offset_ = part.offset;
    extent_ = part.shape;
    return values;
  }

 private:
  const Array& array_;
  Buffer buffer_;
  bool held_ = false;
  Index offset_ = 0;
  Dims extent_;
};

}  // namespace

void copy(Context& context, const Array& from, const Array& to) {
  assert(from.shape == to.shape);
  if (to.size() == 0) return;
  Array source{from.storage, from.dtype, {}, {}, from.offset};
  Array target{to.storage, to.dtype, {}, {}, to.offset};
  for (const CopyAxis& axis : fuse(copy_axes(to.shape, to.strides, from.strides))) {
    source.shape.push(axis.extent);
    source.strides.push(axis.from);
    target.shape.push(axis.extent);
    target.strides.push(axis.to);
  }
  if (send_directly(context, source, target)) return;

  const Dims tile = moving_tile(source.shape, source.strides, std::max(from.width(), to.width()), context.tile_bytes);
  Buffer buffer;
  std::byte* values = buffer.get(context, product(tile) * to.width());
  for (Tiles tiles(source.shape, tile); context.ok() && tiles.next();) {
    read(context, source.box(tiles.origin, tiles.extent), to.dtype, values);
    write(context, target.box(tiles.origin, tiles.extent), to.dtype, values);
  }
}

void copy_results(Context& context, const Array& from, const Array& to, const std::optional<Scalar>& empty) {
  assert(from.shape == to.shape && !is_complex(from.dtype));
  const Dims tile = moving_tile(from.shape, from.strides, sizeof(double), context.tile_bytes);
  Buffer buffer;
  auto* values = buffer.get<double>(context, product(tile));
  for (Tiles tiles(from.shape, tile); context.ok() && tiles.next();) {
    read(context, from.box(tiles.origin, tiles.extent), DType::kFloat64, values);
    write_results(context, to.box(tiles.origin, tiles.extent), DType::kFloat64, values, empty);
  }
}

void copy_scaled(Context& context, const Array& from, const Array& scale, const Array& bias, const Array& to) {
  assert(from.shape == to.shape && scale.shape == to.shape && bias.shape == to.shape);
  const Dims tile = moving_tile(from.shape, from.strides, sizeof(double), context.tile_bytes);
  Buffer buffer;
  auto* values = buffer.get<double>(context, product(tile));
  Operand scale_tiles(scale);
  Operand bias_tiles(bias);
  for (Tiles tiles(from.shape, tile); context.ok() && tiles.next();) {
    read(context, from.box(tiles.origin, tiles.extent), DType::kFloat64, values);
    const double* factors = scale_tiles.tile(context, tiles);
    const double* terms = bias_tiles.tile(context, tiles);
    if (!context.ok()) return;
    const auto count = static_cast<Offset>(product(tiles.extent));
    for (Offset i = 0; i < count; i += simd::kLanes<double>) {
      simd::store(values + i, simd::load(values + i) * simd::load(factors + i) + simd::load(terms + i));
    }
    write(context, to.box(tiles.origin, tiles.extent), DType::kFloat64, values);
  }
}

}  // namespace ndwindow
