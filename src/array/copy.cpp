#include "array/copy.hpp"

#include <cassert>
#include <cstdlib>

#include "array/io.hpp"
#include "array/tiles.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// Shorter runs that overlap are fetched once and repeated in the cache, which beats a call for each.
constexpr Index kDirectOverlappingBytes = 8192;

Dims byte_strides(const Array& array) {
  Dims strides = array.strides;
  for (Index& stride : strides) stride *= array.width();
  return strides;
}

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
  const auto overlaps = [run](const CopyAxis& axis) { return std::abs(axis.from) < run; };
  const Index long_run = std::any_of(axes.begin(), axes.end(), overlaps) ? kDirectOverlappingBytes : kDirectRunBytes;
  if (run < long_run && !std::all_of(axes.begin(), axes.end(), is_far)) return false;
  send_runs(context, *from.storage, from.offset * width, *to.storage, to.offset * width, axes, run);
  return true;
}

/// Copies a box that fits the cache. Where either side is lent, it does not pass through `buffer`.
void copy_tile(Context& context, const Array& from, const Array& to, Buffer& buffer) {
  if (from.dtype == to.dtype) {
    const Offset width = to.width();
    if (std::byte* lent = to.storage->lend())
      return read_strided(context, from, lent + to.offset * width, byte_strides(to));
    if (std::byte* lent = from.storage->lend()) {
      return write_strided(context, to, lent + from.offset * width, byte_strides(from));
    }
  }
  if (const std::byte* lent = lent_exactly(from, from.dtype)) return write(context, to, from.dtype, lent);
  const TileWriter writer(context, to, buffer);
  read(context, from, to.dtype, writer.values, to.overflow);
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
  Array target{to.storage, to.dtype, {}, {}, to.offset, to.overflow};
  for (const CopyAxis& axis : fuse(copy_axes(to.shape, to.strides, from.strides))) {
    source.shape.push(axis.extent);
    source.strides.push(axis.from);
    target.shape.push(axis.extent);
    target.strides.push(axis.to);
  }
  if (send_directly(context, source, target)) return;

  const Dims tile = moving_tile(source.shape, source.strides, std::max(from.width(), to.width()), context.tile_bytes);
  Buffer buffer;
  for (Tiles tiles(source.shape, tile); context.ok() && tiles.next();) {
    copy_tile(context, source.box(tiles.origin, tiles.extent), target.box(tiles.origin, tiles.extent), buffer);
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
