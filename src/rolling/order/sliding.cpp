// Long windows: an ordered set follows the window along its longest axis. A patch is a box of
// neighbouring windows whose cells are ordered together.
#include "array/tiles.hpp"
#include "rolling/order/byte_histogram.hpp"
#include "rolling/order/kernels.hpp"
#include "rolling/order/with_query.hpp"

namespace ndwindow {
namespace {

/// Slides along one line of a patch. `face` lists the cells that enter with each step, relative to the first.
template <OrderedSet Set, class Query>
[[gnu::noinline]] void slide_line(const Set& empty, const Query& asked, const Grid& grid, Offset first_cell,
                                  const Offset* face, Offset face_cells, double* out, Offset out_stride) {
  const int last = grid.rank() - 1;
  const auto size = static_cast<Offset>(grid.size[last]);
  const auto step = static_cast<Offset>(grid.step[last]);
  const auto last_start = static_cast<Offset>(first_cell + (grid.count[last] - 1) * step);
  Set set = empty;
  Query query = asked;
  for (Offset start = first_cell, held = start;; out += out_stride) {
    for (held = std::max(held, start); held < start + size; ++held) {
      for (Offset j = 0; j < face_cells; ++j) set.add(held + face[j]);
    }
    *out = query.of(set);
    for (; face_cells == 1 && step == 1 && start < last_start; ++start) {
      set.remove(start);
      set.add(held++);
      *(out += out_stride) = query.of(set);
    }
    const bool is_last = start == last_start;
    for (Offset at = start, stop = is_last ? held : std::min(held, start + step); at < stop; ++at) {
      for (Offset j = 0; j < face_cells; ++j) set.remove(at + face[j]);
    }
    if (is_last) return;
    start += step;
  }
}

/// How many windows of each axis to order together. More waste less on the halo; fewer keep the set dense.
Dims windows_per_patch(const Grid& grid, int sliding_axis) {
  const bool has_one_axis = grid.window_cells() == grid.size[sliding_axis];
  Dims counts = grid.count;
  for (int axis = 0; axis < grid.rank(); ++axis) {
    Index cells = grid.size[axis] == 1 ? 1 : 2 * grid.size[axis];
    if (axis == sliding_axis) cells = std::max<Index>(8 * grid.size[axis], has_one_axis ? 2048 : 1);
    // Equal patches, so that the last is not mostly halo.
    const Index patches = std::max<Index>(grid.count[axis] / ceil_div(cells, grid.step[axis]), 1);
    counts[axis] = ceil_div(grid.count[axis], patches);
  }
  return counts;
}

template <OrderedSet Set, class Query>
void slide_patches(Workspace& space, const Grid& grid, const Query& query, const typename Set::Value* tile,
                   double* out) {
  const auto sliding_axis = static_cast<int>(std::max_element(grid.size.begin(), grid.size.end()) - grid.size.begin());
  const auto sliding_last = [sliding_axis](Dims dims) {
    const Index moved = dims.take(sliding_axis);
    dims.push(moved);
    return dims;
  };
  const Dims size = sliding_last(grid.size);
  const Dims step = sliding_last(grid.step);
  const Dims tile_strides = sliding_last(grid.strides);
  const Dims out_strides = sliding_last(grid.result_strides());
  Dims face_size = size;
  face_size.back() = 1;
  const auto face_cells = static_cast<Offset>(product(face_size));

  SetMemory memory;
  Set set;
  for (Tiles patches(sliding_last(grid.count), sliding_last(windows_per_patch(grid, sliding_axis))); patches.next();) {
    const Grid patch(size, step, patches.extent);
    auto* offsets = space.offsets.get<Offset>(space.context, patch.tile_cells());
    auto* face = space.face.get<Offset>(space.context, face_cells);
    if (face == nullptr) return;
    list_offsets(patch.extent, tile_strides, offsets);
    list_offsets(face_size, patch.strides, face);
    const Index corner = dot(patches.origin, out_strides);
    if (!set.reset(space.context, memory, tile + corner, offsets, static_cast<Offset>(patch.tile_cells()))) return;

    Dims lines = patch.count;
    lines.back() = 1;
    const Dims line_strides = patch.result_strides();
    Dims line(lines.size(), 0);
    do {
      slide_line(set, query, patch, static_cast<Offset>(dot(line, line_strides)), face, face_cells,
                 out + corner + dot(line, out_strides), static_cast<Offset>(out_strides[lines.size() - 1]));
    } while (advance(line, lines));
  }
}

}  // namespace

Values order_by_sliding(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  auto* out = space.next<double>(grid.tile_cells());
  if (out == nullptr) return {};
  if (tile.dtype == DType::kUint8) {
    slide_patches<ByteHistogram>(space, grid, QuantileQuery(statistic), static_cast<const uint8_t*>(tile.data), out);
  } else {
    with_query(statistic, [&]<class Set>(std::type_identity<Set>, const auto& query) {
      slide_patches<Set>(space, grid, query, static_cast<const double*>(tile.data), out);
    });
  }
  return {out, DType::kFloat64};
}

}  // namespace ndwindow
