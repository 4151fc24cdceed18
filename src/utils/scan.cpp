#include "utils/scan.hpp"

#include "array/list.hpp"
#include "window/boundary.hpp"

namespace ndwindow {
namespace {

struct Scan {
  const Dims& shape;
  const PerAxis<AxisWindows>& windows;
  Dims strides;
  Dims window;
  ListWriter<int32_t>& indices;

  void list_cells(int axis, Index flat) const {
    if (axis == shape.size()) return indices.push(static_cast<int32_t>(flat));
    const Lattice cells{windows[axis].start(window[axis]), windows[axis].size, windows[axis].dilation};
    for (Index at = 0; at < cells.count;) {
      const Segment segment = segment_at(Boundary::kWrap, shape[axis], cells, at);
      for (Index i = 0; i < segment.count; ++i)
        list_cells(axis + 1, flat + (segment.cell + i * segment.delta) * strides[axis]);
      at = segment.end();
    }
  }
};

}  // namespace

void scan_to_csc(Context& context, const Dims& shape, const PerAxis<AxisWindows>& windows, Index base,
                 const Array& indptr, const Array& indices) {
  ListWriter<Index> columns(context, indptr);
  ListWriter<int32_t> cells(context, indices);
  columns.push(base);
  Dims counts;
  for (const AxisWindows& axis : windows) counts.push(axis.count);
  if (product(counts) == 0) return;
  Scan scan{shape, windows, dense_strides(shape), Dims(shape.size(), 0), cells};
  do {
    scan.list_cells(0, base);
    columns.push(base + cells.size());
  } while (context.ok() && advance(scan.window, counts));
}

}  // namespace ndwindow
