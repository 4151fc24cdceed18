// Cutting a rolling statistic into tiles.
#include "rolling/fixed/rolling.hpp"

#include <cassert>
#include <numeric>

#include "array/tiles.hpp"
#include "rolling/fixed/tile_reducer.hpp"

namespace ndwindow {
namespace {

/// A tile grows to this many times `tile_bytes` to keep its halo small and its runs long.
constexpr Index kLargestTiles = 32;
/// This many stay in a second-level cache.
constexpr Index kCachedTiles = 2;

/// Drops the cells that lie outside in every window, so that a window far longer than the data costs no more.
AxisWindows without_unreachable_cells(AxisWindows windows, Index length) {
  const Index last_start = windows.start(windows.count - 1);
  const Index skipped = std::clamp<Index>(ceil_div(-last_start, windows.dilation), 0, windows.size - 1);
  windows.before -= skipped * windows.dilation;
  windows.size = std::clamp<Index>(ceil_div(length + windows.before, windows.dilation), 1, windows.size - skipped);
  return windows;
}

/// A box of windows that share one lattice on each axis, so that within it they are not dilated.
struct Region {
  Dims first;    ///< Where its first window starts.
  Dims spacing;  ///< Of the lattice.
  Dims size;     ///< Of a window. This and `step` count points of the lattice.
  Dims step;
  Array results;  ///< Its shape is the window counts.

  Region part(const Dims& origin, const Dims& extent) const {
    Region region{first, spacing, size, step, results.box(origin, extent)};
    for (int axis = 0; axis < first.size(); ++axis) region.first[axis] += origin[axis] * step[axis] * spacing[axis];
    return region;
  }
};

/// How many windows of each axis make a tile.
Dims plan_tile(const Region& region, const Array& x, Index width, Index tile_bytes) {
  const Dims& counts = region.results.shape;
  const Grid whole(region.size, region.step, counts);
  const Index budget = std::max<Index>(tile_bytes / width, 1);
  if (whole.tile_cells() <= budget) return counts;

  // The tile is planned in cells. Its halo is read and scanned twice, so it should be several windows long. But short
  // runs cost more than halo does, and more than leaving the cache.
  const auto spanning = [&](Index windows, Index run) {
    Dims cells = whole.extent;
    for (int axis = 0; axis < cells.size(); ++axis) {
      cells[axis] = std::min(whole.extent[axis], (windows + 1) * (region.size[axis] - 1) + 1);
    }
    lengthen_runs(whole.extent, whole.strides, run, cells);
    lengthen_runs(whole.extent, x.strides, run, cells);
    return cells;
  };
  Index run = ceil_div(tile_bytes, 64);
  Dims cells = spanning(8, run);
  if (product(cells) > kCachedTiles * budget) cells = spanning(3, run);
  for (; product(cells) > kLargestTiles * budget && run > 0; run /= 2) cells = spanning(run > 1 ? 2 : 1, run);
  cells = grow_tile(whole.extent, budget, cells);
  Dims tile = counts;
  for (int axis = 0; axis < tile.size(); ++axis) {
    // Equal tiles, so that the last is not mostly halo.
    const Index wanted = (cells[axis] - region.size[axis]) / whole.step[axis] + 1;
    tile[axis] = ceil_div(counts[axis], std::max<Index>((counts[axis] + wanted / 2) / wanted, 1));
  }
  return tile;
}

void reduce_tiles(Context& context, TileReducer& reducer, const Array& x, const Region& region, DType working) {
  const Dims& counts = region.results.shape;
  if (product(counts) == 0) return;
  for (Tiles tiles(counts, plan_tile(region, x, width_of(working), context.tile_bytes));
       context.ok() && tiles.next();) {
    const Grid grid(region.size, region.step, tiles.extent);
    Box box;
    for (int axis = 0; axis < counts.size(); ++axis) {
      const Index spacing = region.spacing[axis];
      box.push({region.first[axis] + tiles.origin[axis] * region.step[axis] * spacing, grid.extent[axis], spacing});
    }
    reducer.reduce(box, grid, region.results.box(tiles.origin, tiles.extent));
  }
}

/// Windows that reach a fill may need a slower kernel. In a large region they are peeled off, one axis at a time.
void reduce_region(Context& context, TileReducer& reducer, const Array& x, bool has_fill, Region region) {
  const Index budget = context.tile_bytes / Index{sizeof(double)};
  for (int axis = 0; axis < x.rank() && has_fill && region.results.size() > budget; ++axis) {
    const Dims counts = region.results.shape;
    const Index span = (region.size[axis] - 1) * region.spacing[axis] + 1;
    const Range interior = steps_within(region.first[axis], region.step[axis] * region.spacing[axis], counts[axis],
                                        {0, x.shape[axis] - span + 1});
    if (interior.length() < 8 * region.size[axis] / region.step[axis] || interior.empty()) continue;
    const auto slab = [&](Range range) {
      Dims origin(x.rank(), 0);
      Dims extent = counts;
      origin[axis] = range.start;
      extent[axis] = range.length();
      return region.part(origin, extent);
    };
    reduce_tiles(context, reducer, x, slab({0, interior.start}), reducer.working_dtype(true));
    reduce_tiles(context, reducer, x, slab({interior.stop, counts[axis]}), reducer.working_dtype(true));
    region = slab(interior);
  }
  reduce_tiles(context, reducer, x, region, reducer.working_dtype(false));
}

}  // namespace

void rolling(Context& context, const Array& x, const PerAxis<AxisWindows>& windows, const Outside& outside,
             const Statistic& statistic, const Array& out) {
  assert(x.rank() > 0 && windows.size() == x.rank() && out.rank() == x.rank() && statistic.min_periods > 0);
  if (out.size() == 0) return;
  const bool trims = is_missing(outside) && statistic.reducer != Reducer::kDot;
  // Window i + phases lies on the same lattice as window i, so each phase is a region.
  Region whole{.results = out};
  Dims phases;
  for (int axis = 0; axis < x.rank(); ++axis) {
    const AxisWindows trimmed = trims ? without_unreachable_cells(windows[axis], x.shape[axis]) : windows[axis];
    const Index dilation = trimmed.size == 1 ? 1 : trimmed.dilation;
    const Index common = dilation == 1 ? 1 : std::gcd(trimmed.step, dilation);
    phases.push(std::min(dilation / common, trimmed.count));
    whole.first.push(-trimmed.before);
    whole.spacing.push(dilation);
    whole.size.push(trimmed.size);
    whole.step.push(phases[axis] < trimmed.count ? trimmed.step / common : 1);
  }
  const Index cells = product(whole.size);
  if (cells > kMaxWindowCells) return context.fail(Status::kWindowTooLarge, cells);

  TileReducer reducer(context, x, outside, statistic, whole.size, out.dtype);
  Dims phase(x.rank(), 0);
  do {
    Region region = whole;
    for (int axis = 0; axis < x.rank(); ++axis) {
      region.first[axis] += phase[axis] * windows[axis].step;
      region.results.offset += phase[axis] * out.strides[axis];
      region.results.shape[axis] = ceil_div(out.shape[axis] - phase[axis], phases[axis]);
      region.results.strides[axis] *= phases[axis];
    }
    reduce_region(context, reducer, x, outside.boundary == Boundary::kConstant, region);
  } while (context.ok() && advance(phase, phases));
}

}  // namespace ndwindow
