// Long fixed windows: an ordered set follows each line of windows, along the axis on which they overlap most.
#include "array/tiles.hpp"
#include "rolling/order/follower.hpp"
#include "rolling/order/kernels.hpp"

namespace ndwindow {
namespace {

int sliding_axis_of(const Grid& grid) {
  int best = 0;
  for (int axis = 1; axis < grid.rank(); ++axis) {
    const bool overlaps_more = grid.size[axis] * grid.step[best] > grid.size[best] * grid.step[axis];
    if (grid.size[best] == 1 || (grid.size[axis] > 1 && overlaps_more)) best = axis;
  }
  return best;
}

/// How many windows of each axis to sort together.
Dims windows_per_patch(const Grid& grid, int sliding_axis) {
  const bool has_one_axis = grid.window_cells() == grid.size[sliding_axis];
  Dims counts = grid.count;
  for (int axis = 0; axis < grid.rank(); ++axis) {
    Index cells = grid.size[axis] == 1 ? 1 : 2 * grid.size[axis];
    if (axis == sliding_axis)
      cells = std::max<Index>(kWindowsInPatch * grid.size[axis], has_one_axis ? kLeastPatchCells : 1);
    counts[axis] = even_share(grid.count[axis], ceil_div(cells, grid.step[axis]));
  }
  return counts;
}

/// Lists the runs of cells that a footprint keeps along the last axis of a patch, and gives their number.
Offset list_chords(const Grid& patch, const uint8_t* footprint, const Dims& footprint_strides, Chord* chords) {
  Dims face = patch.size;
  const auto length = static_cast<Offset>(std::exchange(face.back(), 1));
  const auto pitch = static_cast<Offset>(footprint_strides[patch.rank() - 1]);
  Offset count = 0;
  Dims line(patch.rank(), 0);
  do {
    const auto first = static_cast<Offset>(dot(line, patch.strides));
    const auto first_flag = static_cast<Offset>(dot(line, footprint_strides));
    for (Offset start = 0, stop = 0; start < length; start = ++stop) {
      if (footprint == nullptr) stop = length;
      while (stop < length && footprint[first_flag + stop * pitch] != 0) ++stop;
      if (stop > start) chords[count++] = {first + start, first + stop};
    }
  } while (advance(line, face));
  return count;
}

}  // namespace

Values order_by_sliding(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  const int sliding_axis = sliding_axis_of(grid);
  const int last = grid.rank() - 1;
  const auto sliding_last = [sliding_axis](Dims dims) __attribute__((noinline)) {
    std::swap(dims[sliding_axis], dims.back());
    return dims;
  };
  const Dims size = sliding_last(grid.size);
  const Dims step = sliding_last(grid.step);
  const Dims tile_strides = sliding_last(grid.strides);
  const Dims out_strides = sliding_last(grid.result_strides());
  const Dims footprint_strides = sliding_last(dense_strides(grid.size));
  const Dims most_windows = sliding_last(windows_per_patch(grid, sliding_axis));

  Context& context = space.context;
  auto* out = space.last<double>(grid.tile_cells());
  auto* chords = space.face.get<Chord>(context, grid.window_cells() / (space.footprint == nullptr ? size[last] : 1));
  auto* starts = space.tallies.get<int32_t>(context, most_windows[last]);
  if (!context.ok()) return {};
  for (Offset i = 0; i < most_windows[last]; ++i) starts[i] = static_cast<int32_t>(i * step[last]);

  Follower follower(context, statistic, tile.dtype);
  for (Tiles patches(sliding_last(grid.count), most_windows); patches.next();) {
    const Grid patch(size, step, patches.extent);
    auto* offsets = space.offsets.get<Offset>(context, patch.tile_cells());
    if (offsets == nullptr) return {};
    list_offsets(patch.extent, tile_strides, offsets);
    const Index corner = dot(patches.origin, out_strides);
    const void* cells = static_cast<const std::byte*>(tile.data) + corner * width_of(tile.dtype);
    if (!follower.take_patch(cells, offsets, static_cast<Offset>(patch.tile_cells()))) return {};

    Dims lines = patch.count;
    Path path{.chords = chords,
              .chord_count = list_chords(patch, space.footprint, footprint_strides, chords),
              .starts = starts,
              .stops = starts,
              .count = static_cast<Offset>(std::exchange(lines.back(), 1)),
              .out_stride = static_cast<Offset>(out_strides[last])};
    path.is_series = path.chord_count == 1 && step[last] == 1;
    const Dims line_strides = patch.result_strides();
    Dims line(lines.size(), 0);
    Offset first_cell = 0;
    do {
      path.out = out + corner + dot(line, out_strides);
      path.is_last = !advance(line, lines);
      follower.follow(path);
      const Offset moved = static_cast<Offset>(dot(line, line_strides)) - first_cell;
      first_cell += moved;
      for (Offset i = 0; i < path.chord_count; ++i) chords[i] = {chords[i].start + moved, chords[i].stop + moved};
    } while (!path.is_last);
  }
  return {out};
}

}  // namespace ndwindow
