#include "window/canvas.hpp"

#include "array/io.hpp"
#include "simd.hpp"
#include "window/accumulate.hpp"

namespace ndwindow {
namespace {

void fill_doubles(double* values, Index count, double value) {
  for (const double* end = values + count; values < end; values += 16) {
    simd::unroll<8>([&](Offset k) { simd::store(values + 2 * k, simd::splat(value)); });
  }
}

Dims broadcast_strides(const Dims& shape) {
  Dims strides = dense_strides(shape);
  for (int axis = 0; axis < shape.size(); ++axis) strides[axis] *= static_cast<Index>(shape[axis] > 1);
  return strides;
}

}  // namespace

double Blend::initial() const {
  if (reduce == Reduce::kMin) return kInfinity;
  return reduce == Reduce::kMax ? -kInfinity : 0;
}

Weights::Weights(Context& context, const Blend& blend, int rank) : strides(rank, 0) {
  if (!blend.weights) return;
  auto* dense = buffer_.get<double>(context, blend.weights->size());
  read(context, *blend.weights, DType::kFloat64, dense);
  values = dense;
  strides = broadcast_strides(blend.weights->shape);
}

/// For each axis so far, the piece of a stamp that is being added: its first point and the cells it lands on.
struct Canvas::Walk {
  Segment pieces[kMaxRank];
};

bool Canvas::move_to(const Dims& origin, const Dims& extent) {
  origin_ = origin;
  extent_ = extent;
  strides_ = dense_strides(extent);
  cover_extent_ = extent;
  for (int axis = 0; axis < extent.size(); ++axis) cover_extent_[axis] = std::min(extent[axis], cover_shape_[axis]);
  cover_strides_ = broadcast_strides(cover_extent_);
  totals_ = totals_buffer_.get<double>(context_, product(extent));
  if (blend_.needs_cover()) cover_ = cover_buffer_.get<double>(context_, product(cover_extent_));
  return context_.ok();
}

void Canvas::clear(const Dims& origin, const Dims& extent) {
  if (!move_to(origin, extent)) return;
  fill_doubles(totals_, product(extent), blend_.initial());
  if (cover_ != nullptr) fill_doubles(cover_, product(cover_extent_), 0);
}

Array Canvas::cover_box(const Array& cover) const {
  Dims origin = origin_;
  for (int axis = 0; axis < origin.size(); ++axis) origin[axis] *= static_cast<Index>(cover_shape_[axis] > 1);
  return cover.box(origin, cover_extent_);
}

void Canvas::load(const Dims& origin, const Dims& extent, const Array& totals, const Array& cover) {
  if (!move_to(origin, extent)) return;
  read(context_, totals.box(origin, extent), DType::kFloat64, totals_);
  if (cover_ != nullptr) read(context_, cover_box(cover), DType::kFloat64, cover_);
}

void Canvas::store(const Array& totals, const Array& cover) {
  write(context_, totals.box(origin_, extent_), DType::kFloat64, totals_);
  // Boxes that lie side by side along an axis of constant cover share it, and the first of them keeps it.
  bool keeps_cover = cover_ != nullptr;
  for (int axis = 0; axis < origin_.size(); ++axis) keeps_cover &= !has_constant_cover(axis) || origin_[axis] == 0;
  if (keeps_cover) write(context_, cover_box(cover), DType::kFloat64, cover_);
}

bool Canvas::touches(int axis, const Lattice& lattice) const {
  const Range box = cells(axis);
  for (Index at = 0; at < lattice.count;) {
    const Segment segment = segment_at(blend_.boundary, shape_[axis], lattice, at);
    if (!segment.is_fill && !steps_within(segment.cell, segment.delta, segment.count, box).empty()) return true;
    at = segment.end();
  }
  return false;
}

void Canvas::stamp(const Stamp& stamp) {
  if (!context_.ok()) return;
  Walk walk;
  stamp_from(0, stamp, walk);
}

void Canvas::stamp_from(int axis, const Stamp& stamp, Walk& walk) {
  for (; axis < shape_.size(); ++axis) {
    const Lattice& lattice = stamp.box[axis];
    const Index first = lattice.first - origin_[axis];
    if (Lattice{first, lattice.count, lattice.step}.lies_within(extent_[axis])) {
      walk.pieces[axis] = {0, lattice.count, first, lattice.step};
      continue;
    }
    for (Index at = 0; at < lattice.count;) {
      const Segment segment = segment_at(blend_.boundary, shape_[axis], lattice, at);
      const Index cell = segment.cell - origin_[axis];
      const Range part = steps_within(cell, segment.delta, segment.count, {0, extent_[axis]});
      at = segment.end();
      if (segment.is_fill || part.empty()) continue;
      walk.pieces[axis] = {segment.at + part.start, part.length(), cell + part.start * segment.delta, segment.delta};
      stamp_from(axis + 1, stamp, walk);
    }
    return;
  }

  // The cover sums the weights for a mean, their squares for kWola, and else counts the stamps.
  static constexpr double kOne = 1;
  const bool covers_by_weight = stamp.weights != nullptr && blend_.divides();
  const bool squares = blend_.reduce == Reduce::kWola;
  PerAxis<AccumulateAxis> value_axes;
  PerAxis<AccumulateAxis> cover_axes;
  Index total_at = 0;
  Index cover_at = 0;
  Index value_at = 0;
  Index weight_at = 0;
  bool covers = cover_ != nullptr;
  const auto add_axis = [&](const Repeats& line) {
    if (line.count == 1) return;
    const auto extent = static_cast<Offset>(line.count);
    const auto weight = static_cast<Offset>(line.weight);
    value_axes.push(
        {extent, static_cast<Offset>(line.position * strides_[line.axis]), static_cast<Offset>(line.value), weight});
    if (has_constant_cover(line.axis)) return;
    cover_axes.push({extent, static_cast<Offset>(line.position * cover_strides_[line.axis]),
                     covers_by_weight ? weight : 0, squares ? weight : 0});
  };
  add_axis(stamp.repeats);
  for (axis = 0; axis < shape_.size(); ++axis) {
    const Segment& piece = walk.pieces[axis];
    total_at += piece.cell * strides_[axis];
    cover_at += piece.cell * cover_strides_[axis];
    value_at += piece.at * stamp.value_strides[axis];
    weight_at += piece.at * stamp.weight_strides[axis];
    // Along an axis of constant cover, only the stamp that holds the box's first cell counts.
    covers &= !has_constant_cover(axis) || piece.cell == 0;
    add_axis({axis, piece.count, piece.delta, stamp.value_strides[axis], stamp.weight_strides[axis]});
  }
  const double* weights = stamp.weights == nullptr ? nullptr : stamp.weights + weight_at;
  accumulate(blend_.reduce, totals_ + total_at, stamp.dtype, stamp.values + value_at * width_of(stamp.dtype), weights,
             value_axes);
  if (!covers) return;
  const auto* cover_values = reinterpret_cast<const std::byte*>(covers_by_weight ? weights : &kOne);
  accumulate(Reduce::kSum, cover_ + cover_at, DType::kFloat64, cover_values, squares ? weights : nullptr, cover_axes);
}

void Canvas::finish(const Array& out) {
  const auto count = static_cast<Offset>(product(extent_));
  const bool to_integer = is_integer(out.dtype);
  auto* cover = cover_;
  if (cover_ != nullptr && !(cover_extent_ == extent_)) {
    cover = spread_buffer_.get<double>(context_, count);
    MemoryStorage storage(cover_);
    read(context_, {&storage, DType::kFloat64, extent_, cover_strides_}, DType::kFloat64, cover);
  }
  if (!context_.ok()) return;
  if (cover != nullptr) {
    // In a float result NaN from the data stays NaN, so `empty` goes in here rather than through the writer.
    const auto empty = simd::splat(blend_.empty && !to_integer ? blend_.empty->get<double>() : kNaN);
    for (Offset i = 0; i < count; i += simd::kLanes<double>) {
      const auto weight = simd::load(cover + i);
      const auto total = simd::load(totals_ + i);
      simd::store(totals_ + i, simd::select(weight == 0, empty, blend_.divides() ? total / weight : total));
    }
  }
  write_results(context_, out.box(origin_, extent_), DType::kFloat64, totals_,
                to_integer ? blend_.empty : std::nullopt);
}

}  // namespace ndwindow
