#include "fold/fold.hpp"

#include <cassert>

#include "array/io.hpp"
#include "array/tiles.hpp"

namespace ndwindow {
namespace {

/// A canvas grows to this many tiles, to be several windows wide: windows on a seam are read from both sides.
constexpr Index kCanvasTiles = 64;
constexpr Index kWindowsPerCanvas = 8;

Dims canvas_tile(const Context& context, const PerAxis<FoldAxis>& axes, const Dims& shape) {
  const Index budget = std::max<Index>(context.tile_bytes / Index{sizeof(double)}, 1);
  Dims tile = shape;
  for (int axis = 0; axis < shape.size(); ++axis) {
    const AxisWindows& windows = axes[axis].windows;
    tile[axis] = std::min(shape[axis], windows.size == 1 ? 1 : kWindowsPerCanvas * windows.span());
  }
  lengthen_runs(shape, dense_strides(shape), ceil_div(budget, 64), tile);
  while (product(tile) > kCanvasTiles * budget) {
    Index& longest = *std::max_element(tile.begin(), tile.end());
    longest = ceil_div(longest, 2);
  }
  return grow_tile(shape, budget, tile);
}

class Folder {
 public:
  Folder(Context& context, const Array& w, const PerAxis<FoldAxis>& axes, const Blend& blend, const Array& out)
      : context_(context),
        w_(w),
        axes_(axes),
        out_(out),
        canvas_(context, blend, out.shape, cover_shape(axes, out.shape)),
        weights_(context, blend, out.rank()) {}

  /// With a state, `out` is its totals. Without, each tile starts blank and is written as final values. Gives whether
  /// the totals may overflow.
  bool fold(const Stitching* state) {
    for (Tiles tiles(out_.shape, canvas_tile(context_, axes_, out_.shape)); context_.ok() && tiles.next();) {
      if (state == nullptr) {
        canvas_.clear(tiles.origin, tiles.extent);
      } else {
        canvas_.load(tiles.origin, tiles.extent, state->totals, state->cover);
      }
      stamp_tile(tiles.origin, tiles.extent);
      if (state == nullptr) {
        canvas_.finish(out_);
      } else {
        canvas_.store(state->totals, state->cover);
      }
    }
    return canvas_.may_overflow;
  }

 private:
  void stamp_tile(const Dims& origin, const Dims& extent) {
    PerAxis<Stretches> wanted(w_.rank(), {});
    for (int axis = 0; axis < out_.rank(); ++axis) {
      wanted[axes_[axis].window_axis] = windows_onto(axis, {origin[axis], origin[axis] + extent[axis]});
      if (axes_[axis].cell_axis >= 0) wanted[axes_[axis].cell_axis].add({0, axes_[axis].windows.size});
    }
    for (StretchBoxes boxes(wanted); context_.ok() && boxes.next();) {
      const Dims chunk = moving_tile(boxes.extent, w_.strides, width_of(stamp_dtype(w_.dtype)), context_.tile_bytes);
      for (Tiles chunks(boxes.extent, chunk); context_.ok() && chunks.next();) {
        Dims first = chunks.origin;
        for (int axis = 0; axis < first.size(); ++axis) first[axis] += boxes.origin[axis];
        if (touches_canvas(first, chunks.extent)) stamp_chunk(first, chunks.extent);
      }
    }
  }

  static Dims cover_shape(const PerAxis<FoldAxis>& axes, Dims shape) {
    for (int axis = 0; axis < shape.size(); ++axis) {
      if (axes[axis].cell_axis < 0) shape[axis] = 1;
    }
    return shape;
  }

  /// The windows that may put something into these cells: those over them, and those that the boundary sends there.
  Stretches windows_onto(int axis, Range cells) const {
    const AxisWindows& windows = axes_[axis].windows;
    const Index length = out_.shape[axis];
    const auto starting_in = [&](Index start, Index stop) {
      return steps_within(-windows.before, windows.step, windows.count, {start, stop});
    };
    const Index reach = windows.span() - 1;
    const bool from_before = canvas_.touches(axis, {-windows.before, windows.before, 1});
    const bool from_after = canvas_.touches(axis, {length, windows.after, 1});
    Stretches stretches;
    if (from_before) stretches.add(starting_in(-windows.before, 0));
    stretches.add(starting_in(cells.start - reach, cells.stop));
    if (from_after) stretches.add(starting_in(length - reach, length + windows.after));
    return stretches;
  }

  /// Windows longer than a tile come in chunks, most of which lie over other canvases.
  bool touches_canvas(const Dims& first, const Dims& extent) const {
    for (int axis = 0; axis < out_.rank(); ++axis) {
      const auto& [windows, window_axis, cell_axis] = axes_[axis];
      if (cell_axis < 0 || extent[cell_axis] == windows.size) continue;
      const Index start = windows.start(first[window_axis]) + first[cell_axis] * windows.dilation;
      const Index span = (extent[window_axis] - 1) * windows.step + (extent[cell_axis] - 1) * windows.dilation + 1;
      if (!canvas_.touches(axis, {start, span, 1})) return false;
    }
    return true;
  }

  /// On each axis a stamp runs along the windows or along their cells, whichever are more, for each of the others.
  void stamp_chunk(const Dims& first, const Dims& extent) {
    Stamp stamp;
    stamp.dtype = stamp_dtype(w_.dtype);
    const std::byte* values = borrow(context_, w_.box(first, extent), stamp.dtype, chunk_buffer_);
    if (!context_.ok()) return;
    if (w_.storage->lend() != nullptr) warm(values, static_cast<Offset>(product(extent) * width_of(stamp.dtype)));
    canvas_.survey(stamp.dtype, values, static_cast<Offset>(product(extent)), weights_);

    struct Repeat {
      Index start, position, value, weight;  // the first position, and what one repeat adds to each
    };
    const Dims strides = dense_strides(extent);
    PerAxis<Repeat> repeats;
    Dims counts;
    Index first_weight = 0;
    for (int axis = 0; axis < out_.rank(); ++axis) {
      const auto& [windows, window_axis, cell_axis] = axes_[axis];
      const bool windowed = cell_axis >= 0;
      const Index first_cell = windowed ? first[cell_axis] : 0;
      const Index start = windows.start(first[window_axis]) + first_cell * windows.dilation;
      Repeat along{start, windows.step, strides[window_axis], 0};
      Repeat across{start, windows.dilation, windowed ? strides[cell_axis] : 0, weights_.strides[axis]};
      Index along_count = extent[window_axis];
      Index across_count = windowed ? extent[cell_axis] : 1;
      if (across_count > along_count || across_count >= kLongWindow) {
        std::swap(along, across);
        std::swap(along_count, across_count);
      }
      stamp.box.push({start, along_count, along.position});
      stamp.value_strides.push(along.value);
      stamp.weight_strides.push(along.weight);
      repeats.push(across);
      counts.push(across_count);
      first_weight += first_cell * weights_.strides[axis];
    }
    // Along the last axis that repeats, the stamps that lie inside the canvas go in one call.
    int inner = counts.size() - 1;
    while (inner > 0 && counts[inner] == 1) --inner;
    const auto& [start, position, value_step, weight_step] = repeats[inner];
    const Range cells = canvas_.cells(inner);
    const Index reach = (stamp.box[inner].count - 1) * stamp.box[inner].step;
    const Range inside = steps_within(start, position, counts[inner], {cells.start, cells.stop - reach});
    Dims index(counts.size(), 0);
    do {
      const Index count = index[inner] == inside.start && !inside.empty() ? inside.length() : 1;
      stamp.repeats = {inner, count, position, value_step, weight_step};
      Index value = 0;
      Index weight = first_weight;
      for (int axis = 0; axis < counts.size(); ++axis) {
        stamp.box[axis].first = repeats[axis].start + index[axis] * repeats[axis].position;
        value += index[axis] * repeats[axis].value;
        weight += index[axis] * repeats[axis].weight;
      }
      stamp.values = values + value * width_of(stamp.dtype);
      stamp.weights = weights_.values == nullptr ? nullptr : weights_.values + weight;
      canvas_.stamp(stamp);
      index[inner] += count - 1;
    } while (advance(index, counts));
  }

  /// From this size on, a window's contiguous cells beat a longer strided run across the windows.
  static constexpr Index kLongWindow = 64;

  Context& context_;
  const Array& w_;
  const PerAxis<FoldAxis>& axes_;
  const Array& out_;
  Canvas canvas_;
  Weights weights_;
  Buffer chunk_buffer_;
};

}  // namespace

void fold(Context& context, const Array& w, const PerAxis<FoldAxis>& axes, const Blend& blend, const Array& out) {
  assert(axes.size() == out.rank());
  if (out.size() > 0) Folder(context, w, axes, blend, out).fold(nullptr);
}

bool fold_add(Context& context, const Array& w, const PerAxis<FoldAxis>& axes, const Blend& blend,
              const Stitching& state) {
  assert(axes.size() == state.totals.rank());
  return state.totals.size() > 0 ? Folder(context, w, axes, blend, state.totals).fold(&state) : blend.may_overflow;
}

}  // namespace ndwindow
