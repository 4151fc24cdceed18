#include "rolling/ops/cell_reader.hpp"

#include <cstring>

#include "array/block.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// Calls `visit(first, count)` for the flat stretches of a box's tile that come from the array, or with `takes_fill`
/// from the array or the constant.
template <class Visit>
void for_each_stretch(const Box& box, const Dims& shape, const Outside& outside, bool takes_fill, Visit visit) {
  const Dims strides = dense_strides(extent_of(box));
  Dims lines;
  Index first = 0;
  for (int axis = 0; axis < box.size(); ++axis) {
    const Lattice& lattice = box[axis];
    const Boundary boundary = outside.on(axis);
    const Range inside = (takes_fill ? boundary == Boundary::kMissing : is_fill(boundary))
                             ? steps_within(lattice.first, lattice.step, lattice.count, {0, shape[axis]})
                             : Range{0, lattice.count};
    if (inside.empty()) return;
    lines.push(inside.length());
    first += inside.start * strides[axis];
  }
  Index length = lines.pop();
  while (lines.size() > 0 && strides[lines.size() - 1] == length) length *= lines.pop();
  Dims line(lines.size(), 0);
  do {
    visit(static_cast<Offset>(first + dot(line, strides)), static_cast<Offset>(length));
  } while (advance(line, lines));
}

template <class T>
void replace_with_nan(T* values, Offset count, T marker) {
  Offset i = 0;
  for (; i + simd::kLanes<T> <= count; i += simd::kLanes<T>) {
    const auto value = simd::load(values + i);
    simd::store(values + i, simd::select(value == marker, simd::splat(static_cast<T>(kNaN)), value));
  }
  std::replace(values + i, values + count, marker, static_cast<T>(kNaN));
}

/// Makes a cell of either plane missing where that of the other is.
void share_missing(double* x, double* y, Offset cells) {
  for (Offset i = 0; i < cells; i += simd::kLanes<double>) {
    const auto has_both = simd::is_number(simd::load(x + i)) & simd::is_number(simd::load(y + i));
    simd::store(x + i, simd::select(has_both, simd::load(x + i), simd::splat(kNaN)));
    simd::store(y + i, simd::select(has_both, simd::load(y + i), simd::splat(kNaN)));
  }
}

}  // namespace

std::optional<Scalar> marker_for(DType dtype, const std::optional<Scalar>& missing) {
  if (!missing) return std::nullopt;
  const Scalar marker = missing->as(dtype);
  if (!is_integer(dtype)) return marker;
  // A float need only be the nearest to the integer, so that the greatest int64 can be named by a number.
  const bool is_same = is_integer(missing->dtype) ? std::ranges::equal(marker.as(missing->dtype).bytes, missing->bytes)
                                                  : marker.get<double>() == missing->get<double>();
  return is_same ? std::optional(marker) : std::nullopt;
}

CellReader::CellReader(const Array& x, const Statistic& statistic, const Outside& outside, int split_axis)
    : x_(x),
      statistic_(statistic),
      outside_(outside),
      split_axis_(split_axis),
      marker_(marker_for(x.dtype, statistic.missing)),
      y_marker_(statistic.other && !statistic.is_against_time() ? marker_for(statistic.other->dtype, statistic.missing)
                                                                : std::nullopt) {}

bool CellReader::is_inside(const Box& box) const {
  if (split_axis_ == kNoSplit) return lies_within(box, x_.shape);
  Box hull = box;
  const Lattice inner = hull.take(split_axis_ + 1);
  Lattice& outer = hull[split_axis_];
  outer = {outer.first + inner.first, (outer.count - 1) * outer.step + (inner.count - 1) * inner.step + 1};
  return lies_within(hull, x_.shape);
}

Values CellReader::read(Workspace& space, const Box& box, DType as) {
  const Index cells = product(extent_of(box));
  const Index plane = statistic_.is_paired() ? cells + Stages::kSpare : 0;
  auto* tile = space.next<std::byte>((plane + cells + Stages::kSpare) * width_of(as));
  if (tile == nullptr) return {};
  read_split(space.context, x_, box, {as, marker_}, tile);
  if (plane != 0) {
    auto* x = reinterpret_cast<double*>(tile);
    if (statistic_.other) {
      read_split(space.context, *statistic_.other, box, {as, y_marker_}, reinterpret_cast<std::byte*>(x + plane));
    } else {
      list_places(box, x + plane);
    }
    const auto count = static_cast<Offset>(cells);
    if (has_nan(as, x, count) || has_nan(as, x + plane, count)) share_missing(x, x + plane, count);
  }
  return {space.context.ok() ? tile : nullptr, as, static_cast<Offset>(plane)};
}

Wide* CellReader::read_exact(Workspace& space, const Box& box) {
  auto* tile = space.next<Wide>(product(extent_of(box)));
  if (tile != nullptr) read_split(space.context, x_, box, {std::nullopt, marker_}, reinterpret_cast<std::byte*>(tile));
  return space.context.ok() ? tile : nullptr;
}

void CellReader::list_places(const Box& box, double* plane) const {
  // Only the windowed axis can have been split, and its second part moves whole windows.
  const int axis = statistic_.position_axis;
  const Dims extent = extent_of(box);
  const auto run = static_cast<Offset>(dense_strides(extent)[axis]);
  const auto first = static_cast<double>(std::clamp<Index>(box[axis].first, 0, x_.shape[axis]));
  const auto step = static_cast<double>(box[axis].step);
  for (const double* end = plane + product(extent); plane < end;) {
    double place = first;
    for (const double* stop = plane + extent[axis] * run; plane < stop; place += step) {
      for (const double* next = plane + run; plane < next; ++plane) *plane = place;
    }
  }
}

void CellReader::read_split(Context& context, const Array& from, const Box& box, const CellFormat& format,
                            std::byte* tile) {
  if (split_axis_ == kNoSplit) return read_plain(context, from, box, format, tile);
  const Dims extent = extent_of(box);
  if (is_inside(box)) {
    Array view{from.storage, from.dtype, extent, {}, from.offset};
    for (int axis = 0; axis < box.size(); ++axis) {
      const Index stride = from.strides[axis > split_axis_ ? axis - 1 : axis];
      view.offset += box[axis].first * stride;
      view.strides.push(extent[axis] > 1 ? box[axis].step * stride : 0);
    }
    return read_plain(context, view, box_at(Dims(box.size(), 0), extent), format, tile);
  }
  // One point at a time of the shorter of the two axes, where the rest is a plain box.
  const int stepped = extent[split_axis_] < extent[split_axis_ + 1] ? split_axis_ : split_axis_ + 1;
  Box slice = box;
  const Lattice points = slice.take(stepped);
  slice[split_axis_].first += points.first;
  Dims strides = dense_strides(extent, format.width());
  const Index stride = strides.take(stepped);
  const Dims shape = extent_of(slice);
  std::byte* cells = slice_.get(context, product(shape) * format.width());
  for (Index i = 0; i < points.count && context.ok(); ++i, slice[split_axis_].first += points.step) {
    read_plain(context, from, slice, format, cells);
    copy_block(tile + i * stride, cells, copy_axes(shape, strides, dense_strides(shape, format.width())),
               format.width());
  }
}

void CellReader::read_plain(Context& context, const Array& from, const Box& box, const CellFormat& format,
                            std::byte* tile) {
  if (format.dtype) read_box(context, from, box, outside_, *format.dtype, tile);
  const Index cells = product(extent_of(box));
  if ((format.dtype && !format.marker) || cells == 0) return;

  // Integers of 64 bits are compared before they are rounded.
  const DType dtype = exact_dtype(from.dtype);
  const bool needs_bits = !format.dtype || (is_integer(from.dtype) && from.width() == sizeof(uint64_t));
  auto* bits = needs_bits ? integers_.get<uint64_t>(context, cells) : nullptr;
  if (needs_bits) read_box(context, from, box, outside_, dtype, bits);
  if (!context.ok()) return;
  auto* wide = reinterpret_cast<Wide*>(tile);
  auto* doubles = reinterpret_cast<double*>(tile);
  if (!format.dtype) {
    // The fill is of the result's dtype, and may not fit that of x.
    const Scalar fill = outside_.fill.as(exact_dtype(outside_.fill.dtype));
    const Wide constant = wide_cell(simd::load_as<uint64_t>(fill.bytes), fill.dtype);
    const auto write_constant = [&](Offset first, Offset count) {
      for (Offset i = first; i < first + count; ++i) wide[i] = constant;
    };
    if (outside_.has(Boundary::kMissing)) std::memset(tile, 0, static_cast<size_t>(cells) * sizeof(Wide));
    if (outside_.has(Boundary::kConstant)) for_each_stretch(box, from.shape, outside_, true, write_constant);
  }
  const Scalar marker = format.marker.value_or(Scalar{}).as(needs_bits ? dtype : *format.dtype);
  for_each_stretch(box, from.shape, outside_, false, [&](Offset first, Offset count) {
    if (format.dtype == DType::kFloat32)
      return replace_with_nan(reinterpret_cast<float*>(tile) + first, count, simd::load_as<float>(marker.bytes));
    if (!needs_bits) return replace_with_nan(doubles + first, count, simd::load_as<double>(marker.bytes));
    for (Offset i = first; i < first + count; ++i) {
      const bool is_marked = format.marker && bits[i] == simd::load_as<uint64_t>(marker.bytes);
      if (!format.dtype) {
        wide[i] = is_marked ? 0 : wide_cell(bits[i], dtype);
      } else if (is_marked) {
        doubles[i] = kNaN;
      }
    }
  });
}

}  // namespace ndwindow
