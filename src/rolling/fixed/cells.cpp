#include "rolling/fixed/cells.hpp"

#include "array/io.hpp"
#include "array/tiles.hpp"
#include "window/box.hpp"

namespace ndwindow {
namespace {

/// Windows are fetched as one box unless that has this many times their cells.
constexpr Index kSparseRatio = 8;

void read_together(Context& context, const Array& x, const PerAxis<AxisWindows>& windows, const Outside& outside,
                   const Box& hull, double* to) {
  const Dims strides = dense_strides(extent_of(hull), sizeof(double));
  Dims counts;
  Dims steps;
  Dims sizes;
  Dims dilations;
  for (int axis = 0; axis < x.rank(); ++axis) {
    counts.push(windows[axis].count);
    steps.push(windows[axis].count > 1 ? windows[axis].step * strides[axis] : 0);
    sizes.push(windows[axis].size);
    dilations.push(windows[axis].dilation * strides[axis]);
  }
  Buffer hull_buffer;
  Buffer offsets_buffer;
  std::byte* values = hull_buffer.get(context, product(extent_of(hull)) * Index{sizeof(double)});
  auto* bases = offsets_buffer.get<Index>(context, product(counts) + product(sizes));
  read_box(context, x, hull, outside, DType::kFloat64, values);
  if (!context.ok()) return;
  Index* offsets = bases + product(counts);
  list_offsets(counts, steps, bases);
  list_offsets(sizes, dilations, offsets);
  gather_runs(reinterpret_cast<std::byte*>(to), values, bases, static_cast<Offset>(product(counts)), offsets,
              static_cast<Offset>(product(sizes)), sizeof(double));
}

void read_apart(Context& context, const Array& x, const PerAxis<AxisWindows>& windows, const Outside& outside,
                const Dims& counts, double* to) {
  Dims window(x.rank(), 0);
  do {
    Box box;
    for (int axis = 0; axis < x.rank(); ++axis) {
      box.push({windows[axis].start(window[axis]), windows[axis].size, windows[axis].dilation});
    }
    read_box(context, x, box, outside, DType::kFloat64, to);
    to += product(extent_of(box));
  } while (context.ok() && advance(window, counts));
}

}  // namespace

Index list_window_cells(Context& context, const Array& x, const PerAxis<AxisWindows>& windows, const Outside& outside,
                        Index first, const Array& cells) {
  Dims counts;
  Index window_cells = 1;
  for (const AxisWindows& axis : windows) {
    counts.push(axis.count);
    window_cells *= axis.size;
  }
  // These boxes are contiguous in row-major order, so the next one starts at window `first`.
  const Dims tile = dense_tile(counts, cells.shape[0] / window_cells);
  PerAxis<AxisWindows> some = windows;
  Box hull(x.rank(), {});
  for (int axis = x.rank() - 1; axis >= 0; --axis) {
    const Index origin = first % windows[axis].count;
    first /= windows[axis].count;
    some[axis].before = -windows[axis].start(origin);
    some[axis].count = counts[axis] = std::min(tile[axis], windows[axis].count - origin);
    hull[axis] = {-some[axis].before, (counts[axis] - 1) * some[axis].step + some[axis].span(), 1};
  }
  const Index total = product(counts) * window_cells;
  Buffer buffer;
  auto* values = buffer.get<double>(context, total);
  if (values == nullptr) return 0;
  if (product(extent_of(hull)) <= kSparseRatio * total) {
    read_together(context, x, some, outside, hull, values);
  } else {
    read_apart(context, x, some, outside, counts, values);
  }
  write(context, cells.rows(0, total), DType::kFloat64, values);
  return product(counts);
}

}  // namespace ndwindow
