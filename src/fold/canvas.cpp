#include "fold/canvas.hpp"

#include <cmath>

#include "array/io.hpp"
#include "fold/accumulate.hpp"
#include "simd.hpp"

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
  const auto count = static_cast<Offset>(blend.weights->size());
  if (!context.ok() || count == 0) return;
  const auto finite_size = [](simd::F64 weight) {
    return simd::keep(simd::abs(weight) < kInfinity, simd::abs(weight));
  };
  simd::F64 most = simd::max(simd::splat(1.0), finite_size(simd::splat(dense[count - 1])));
  for (Offset i = 0; i + 1 < count; i += simd::kLanes<double>)
    most = simd::max(most, finite_size(simd::load(dense + i)));
  largest = std::max(most[0], most[1]);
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

const double* Canvas::cover_of_cells() {
  if (!context_.ok()) return nullptr;
  if (cover_ == nullptr || cover_extent_ == extent_) return cover_;
  auto* spread = spread_buffer_.get<double>(context_, product(extent_));
  MemoryStorage storage(cover_);
  read(context_, {&storage, DType::kFloat64, extent_, cover_strides_}, DType::kFloat64, spread);
  return context_.ok() ? spread : nullptr;
}

void Canvas::set_holes_apart() {
  const auto cells = static_cast<Offset>(product(extent_));
  const auto covers = static_cast<Offset>(product(cover_extent_));
  hole_totals_ = hole_totals_buffer_.get<double>(context_, cells);
  hole_counts_ = hole_counts_buffer_.get<double>(context_, covers);
  const double* cover = cover_of_cells();
  if (cover == nullptr) return;
  for (Offset i = 0; i < cells; i += simd::kLanes<double>) {
    const auto is_hole = simd::load(cover + i) < 0;
    const simd::F64 total = simd::load(totals_ + i);
    simd::store(hole_totals_ + i, simd::keep(is_hole, total));
    // What the weights of 0 have made of a hole's values: 0, or NaN after one that is not finite.
    simd::store(totals_ + i, simd::select(is_hole, total * 0.0 + 0.0, total));
  }
  for (Offset i = 0; i < covers; i += simd::kLanes<double>) {
    const simd::F64 weight = simd::load(cover_ + i);
    simd::store(hole_counts_ + i, simd::keep(weight < 0, -weight));
    simd::store(cover_ + i, simd::keep(weight > 0, weight));
  }
}

void Canvas::merge_holes() {
  const double* sums = std::exchange(hole_totals_, nullptr);
  const double* cover = sums == nullptr ? nullptr : cover_of_cells();
  if (cover == nullptr) return;
  for (Offset i = 0, cells = static_cast<Offset>(product(extent_)); i < cells; i += simd::kLanes<double>) {
    simd::store(totals_ + i, simd::select(simd::load(cover + i) == 0, simd::load(sums + i), simd::load(totals_ + i)));
  }
  for (Offset i = 0, covers = static_cast<Offset>(product(cover_extent_)); i < covers; i += simd::kLanes<double>) {
    const simd::F64 weight = simd::load(cover_ + i);
    simd::store(cover_ + i, simd::select(weight == 0, -simd::load(hole_counts_ + i), weight));
  }
}

void Canvas::store(const Array& totals, const Array& cover) {
  merge_holes();
  write(context_, totals.box(origin_, extent_), DType::kFloat64, totals_);
  // Boxes that lie side by side along an axis of constant cover share it. The last of them stores it, so that
  // all load the cover that goes with their totals.
  bool keeps_cover = cover_ != nullptr;
  for (int axis = 0; axis < origin_.size(); ++axis)
    keeps_cover &= !has_constant_cover(axis) || cells(axis).stop == shape_[axis];
  if (keeps_cover) write(context_, cover_box(cover), DType::kFloat64, cover_);
}

bool Canvas::touches(int axis, const Lattice& lattice) const {
  const Range box = cells(axis);
  for (Index at = 0; at < lattice.count;) {
    const Segment segment = segment_at(boundary_on(blend_.boundaries, axis), shape_[axis], lattice, at);
    if (!segment.is_fill && !steps_within(segment.cell, segment.delta, segment.count, box).empty()) return true;
    at = segment.end();
  }
  return false;
}

void Canvas::survey(DType dtype, const std::byte* values, Offset count, const Weights& weights) {
  if (!blend_.divides() || !context_.ok()) return;
  // The cover sums weights or their squares. Beside smaller weights, no float32 makes a huge term.
  may_overflow |= weights.largest * weights.largest >= kHugeTerm;
  if (may_overflow || dtype != DType::kFloat64) return;
  const simd::F64 least_huge = simd::splat(kHugeTerm / weights.largest);
  const auto are_huge = [&](simd::F64 value) {
    return (simd::abs(value) >= least_huge) & (simd::abs(value) < kInfinity);
  };
  const auto* doubles = reinterpret_cast<const double*>(values);
  auto found = are_huge(simd::splat(doubles[count - 1]));
  for (Offset i = 0; i + 1 < count; i += simd::kLanes<double>) found |= are_huge(simd::load(doubles + i));
  may_overflow = simd::any(found);
}

void Canvas::stamp(const Stamp& stamp) {
  if (blend_.fills_holes && hole_totals_ == nullptr) set_holes_apart();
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
      const Segment segment = segment_at(boundary_on(blend_.boundaries, axis), shape_[axis], lattice, at);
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
  const std::byte* values = stamp.values + value_at * width_of(stamp.dtype);
  if (blend_.fills_holes) {
    accumulate_weightless(hole_totals_ + total_at, stamp.dtype, values, weights, value_axes);
    PerAxis<AccumulateAxis> count_axes = cover_axes;
    for (AccumulateAxis& line : count_axes) line.weight = std::exchange(line.value, 0);
    const auto* one = reinterpret_cast<const std::byte*>(&kOne);
    if (covers) accumulate_weightless(hole_counts_ + cover_at, DType::kFloat64, one, weights, count_axes);
  }
  accumulate(blend_.reduce, totals_ + total_at, stamp.dtype, values, weights, value_axes);
  if (!covers) return;
  const auto* cover_values = reinterpret_cast<const std::byte*>(covers_by_weight ? weights : &kOne);
  accumulate(Reduce::kSum, cover_ + cover_at, DType::kFloat64, cover_values, squares ? weights : nullptr, cover_axes);
}

void Canvas::finish(const Array& out) {
  const auto count = static_cast<Offset>(product(extent_));
  const bool to_integer = is_integer(out.dtype);
  merge_holes();
  // A cover that is one number for the whole box is not spread over its cells.
  const bool is_uniform = cover_ != nullptr && context_.ok() && product(cover_extent_) == 1;
  if (is_uniform) simd::store(cover_, simd::splat(*cover_));
  if (const double* cover = is_uniform ? cover_ : cover_of_cells()) {
    const Offset step = is_uniform ? 0 : 1;
    // In a float result NaN from the data stays NaN, so `empty` goes in here rather than through the writer.
    const auto empty = simd::splat(blend_.empty && !to_integer ? blend_.empty->get<double>() : kNaN);
    for (Offset i = 0; i < count; i += simd::kLanes<double>) {
      const auto covered = simd::load(cover + i * step);
      const auto weight = blend_.fills_holes ? simd::abs(covered) : covered;
      const auto total = simd::load(totals_ + i);
      simd::store(totals_ + i, simd::select(weight == 0, empty, blend_.divides() ? total / weight : total));
    }
    for (Offset i = 0; i < count && may_overflow; ++i) {
      if (cover[i * step] != 0 && !(std::isfinite(cover[i * step]) && std::isfinite(totals_[i])))
        context_.fail(Status::kMeanOverflows);
    }
  }
  write_results(context_, out.box(origin_, extent_), DType::kFloat64, totals_,
                to_integer ? blend_.empty : std::nullopt);
}

}  // namespace ndwindow
