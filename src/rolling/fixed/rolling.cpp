// Cutting a rolling statistic into tiles.
#include "rolling/fixed/rolling.hpp"

#include <cassert>
#include <numeric>
#include <utility>

#include "array/tiles.hpp"
#include "rolling/fixed/tile_reducer.hpp"

namespace ndwindow {
namespace {

/// A tile grows to this many times `tile_bytes` to keep its halo small and its runs long.
constexpr Index kLargestTiles = 32;
constexpr Index kLargestTilesOfOneAxis = 256;
/// A tile of up to this many times `tile_bytes` stays in a second-level cache.
constexpr Index kCachedTiles = 2;

/// A box of windows that share one lattice on each axis, so that within it they are not dilated.
struct Region {
  Dims first;    ///< Where its first window starts.
  Dims spacing;  ///< Of the lattice.
  Dims size;     ///< Of a window. This and `step` count points of the lattice.
  Dims step;
  Array results;  ///< Its shape is the window counts.
  Dims strides;   ///< Of x, along its axes.

  Region part(const Dims& origin, const Dims& extent) const {
    Region region{first, spacing, size, step, results.box(origin, extent), strides};
    for (int axis = 0; axis < first.size(); ++axis) region.first[axis] += origin[axis] * step[axis] * spacing[axis];
    return region;
  }
};

/// How many windows of each axis make a tile.
Dims plan_tile(const Region& region, Index width, Index tile_bytes) {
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
    lengthen_runs(whole.extent, region.strides, run, cells);
    return cells;
  };
  // Along one axis there is one pass, whose working memory is only twice the tile.
  const bool has_one_axis = product(region.size) == *std::max_element(region.size.begin(), region.size.end());
  const Index largest = (has_one_axis ? kLargestTilesOfOneAxis : kLargestTiles) * budget;
  Index run = ceil_div(tile_bytes, 64);
  Dims cells = spanning(8, run);
  if (product(cells) > kCachedTiles * budget) cells = spanning(3, run);
  for (; product(cells) > largest && run > 0; run /= 2) cells = spanning(run > 1 ? 2 : 1, run);
  cells = grow_tile(whole.extent, budget, cells);
  Dims tile = counts;
  for (int axis = 0; axis < tile.size(); ++axis) {
    // Equal tiles, so that the last is not mostly halo.
    const Index wanted = (cells[axis] - region.size[axis]) / whole.step[axis] + 1;
    tile[axis] = ceil_div(counts[axis], std::max<Index>((counts[axis] + wanted / 2) / wanted, 1));
  }
  return tile;
}

/// `unwritten` contains the region's results, and none of it has been filled yet. Tiles come in row-major order, so all
/// of it that follows a tile is still unwritten when that tile is reduced.
void reduce_tiles(Context& context, TileReducer& reducer, const Region& region, const Array& unwritten, DType working) {
  const Dims& counts = region.results.shape;
  if (product(counts) == 0) return;
  for (Tiles tiles(counts, plan_tile(region, width_of(working), context.tile_bytes)); context.ok() && tiles.next();) {
    const Grid grid(region.size, region.step, tiles.extent);
    Box box;
    for (int axis = 0; axis < counts.size(); ++axis) {
      const Index spacing = region.spacing[axis];
      box.push({region.first[axis] + tiles.origin[axis] * region.step[axis] * spacing, grid.extent[axis], spacing});
    }
    reducer.reduce(box, grid, region.results.box(tiles.origin, tiles.extent), unwritten);
  }
}

/// Windows that reach a fill may need a slower kernel. In a large region they are peeled off, one axis at a time
/// from `first_axis` on. They come after the interior, whose kernels may leave junk in their place.
void reduce_region(Context& context, TileReducer& reducer, const Array& x, bool has_fill, const Region& region,
                   const Array& unwritten, int first_axis = 0) {
  const Index budget = context.tile_bytes / Index{sizeof(double)};
  for (int axis = first_axis; axis < x.rank() && has_fill && region.results.size() > budget; ++axis) {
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
    reduce_region(context, reducer, x, has_fill, slab(interior), unwritten, axis + 1);
    for (const Range range : {Range{0, interior.start}, Range{interior.stop, counts[axis]}}) {
      const Region edge = slab(range);
      reduce_tiles(context, reducer, edge, edge.results, reducer.working_dtype(true));
    }
    return;
  }
  reduce_tiles(context, reducer, region, unwritten, reducer.working_dtype(false));
}

/// Whether the windows of an axis are so far apart that fetching each costs less than reading what lies between.
bool are_sparse(Index size, Index step) {
  constexpr Index kShortWindow = 64;
  return step > (size <= kShortWindow ? 2 : 8) * size;
}

template <class T>
void insert_after(PerAxis<T>& list, int axis, T value) {
  list.push(value);
  std::rotate(list.begin() + axis + 1, list.end() - 1, list.end());
}

/// Reduces a region whose `axis` still has all its windows, `step` cells apart, as a table with `phases` of them to a
/// row. Down each column they share a lattice.
void reduce_split(Context& context, TileReducer& reducer, const Region& unsplit, int axis, Index phases, Index step) {
  Region region = unsplit;
  const Index count = region.results.shape[axis];
  insert_after<Index>(region.first, axis, 0);
  insert_after(region.spacing, axis, step);
  insert_after<Index>(region.size, axis, 1);
  insert_after<Index>(region.step, axis, 1);
  // Planning a tile needs only the order of the strides.
  insert_after(region.strides, axis, region.strides[axis]);
  region.strides[step < region.spacing[axis] ? axis : axis + 1] *= 2;
  insert_after(region.results.shape, axis, phases);
  insert_after(region.results.strides, axis, region.results.strides[axis]);
  region.results.strides[axis] *= phases;
  region.results.shape[axis] = count / phases;
  reduce_tiles(context, reducer, region, unsplit.results, reducer.working_dtype(false));

  Dims origin(region.first.size(), 0);
  Dims rest = region.results.shape;
  origin[axis] = std::exchange(rest[axis], 1);
  rest[axis + 1] = count % phases;
  const Region last_row = region.part(origin, rest);
  reduce_tiles(context, reducer, last_row, last_row.results, reducer.working_dtype(false));
}

}  // namespace

AxisWindows without_unreachable_cells(AxisWindows windows, Index length, Statistic& statistic) {
  const bool ranks = statistic.reducer == Reducer::kRank && windows.size > 1;
  const Index ranked = windows.size - 1 - statistic.cells_after_ranked;
  const Index last_start = windows.start(windows.count - 1);
  Range kept{std::clamp<Index>(ceil_div(-last_start, windows.dilation), 0, windows.size - 1)};
  kept.stop = std::clamp<Index>(ceil_div(length + windows.before, windows.dilation), kept.start + 1, windows.size);
  if (ranks) {
    // Where the ranked cell is outside in every window, it alone gives the same NaN.
    if (ranked < kept.start || ranked >= kept.stop) kept = {ranked, ranked + 1};
    statistic.cells_after_ranked = kept.stop - 1 - ranked;
  }
  windows.before -= kept.start * windows.dilation;
  windows.size = kept.length();
  return windows;
}

void rolling(Context& context, const Array& x, const PerAxis<AxisWindows>& windows, const Outside& outside,
             const Statistic& statistic, const Array& out) {
  assert(x.rank() > 0 && windows.size() == x.rank() && out.rank() == x.rank() && statistic.min_periods > 0);
  if (out.size() == 0) return;
  const bool may_trim = !statistic.weights && !statistic.footprint;
  // Window i + phases lies on the same lattice as window i. The phases of one axis lie side by side in the tiles, as do
  // sparse windows; on other axes each phase is a region.
  Region whole{.results = out, .strides = x.strides};
  Statistic trimmed_statistic = statistic;
  Dims phases;
  int split = CellReader::kNoSplit;
  bool has_sparse = false;
  for (int axis = 0; axis < x.rank(); ++axis) {
    const bool trims = may_trim && outside.on(axis) == Boundary::kMissing;
    const AxisWindows trimmed =
        trims ? without_unreachable_cells(windows[axis], x.shape[axis], trimmed_statistic) : windows[axis];
    const Index dilation = trimmed.size == 1 ? 1 : trimmed.dilation;
    const Index common = dilation == 1 ? 1 : std::gcd(trimmed.step, dilation);
    phases.push(std::min(dilation / common, trimmed.count));
    const bool may_split = x.rank() < kMaxRank && trimmed.count > 1;
    if (may_split && !has_sparse) {
      has_sparse = are_sparse(trimmed.size, trimmed.step / common);
      if (has_sparse) phases[axis] = trimmed.count;
      if (has_sparse || phases[axis] > (split == CellReader::kNoSplit ? 1 : phases[split])) split = axis;
    }
    whole.first.push(-trimmed.before);
    whole.spacing.push(dilation);
    whole.size.push(trimmed.size);
    whole.step.push(phases[axis] < trimmed.count ? trimmed.step / common : 1);
  }
  const Index cells = product(whole.size);
  if (cells > kMaxWindowCells) return context.fail(Status::kWindowTooLarge, cells);

  const bool is_split = split != CellReader::kNoSplit;
  Dims size = whole.size;
  if (is_split) insert_after<Index>(size, split, 1);
  const Index split_phases = is_split ? std::exchange(phases[split], 1) : 1;
  TileReducer reducer(context, x, outside, trimmed_statistic, size, out.dtype, split);
  const bool has_fill = outside.has(Boundary::kConstant) || outside.has(Boundary::kMissing);
  Dims phase(x.rank(), 0);
  do {
    Region region = whole;
    for (int axis = 0; axis < x.rank(); ++axis) {
      region.first[axis] += phase[axis] * windows[axis].step;
      region.results.offset += phase[axis] * out.strides[axis];
      region.results.shape[axis] = ceil_div(out.shape[axis] - phase[axis], phases[axis]);
      region.results.strides[axis] *= phases[axis];
    }
    if (is_split) {
      reduce_split(context, reducer, region, split, split_phases, windows[split].step);
    } else {
      reduce_region(context, reducer, x, has_fill, region, region.results);
    }
  } while (context.ok() && advance(phase, phases));
}

}  // namespace ndwindow
