// Quantiles of large rectangles: each column keeps a histogram as the window moves down, and the window's own is their
// sliding sum. S. Perreault and P. Hébert, "Median Filtering in Constant Time", 2007.
//
// A histogram has two levels of Bins, for a byte's high and low halves.
#include "array/tiles.hpp"
#include "rolling/order/bins.hpp"
#include "rolling/order/byte_patch.hpp"
#include "rolling/order/kernels.hpp"
#include "rolling/order/quantile.hpp"

namespace ndwindow {
namespace {

/// A patch is twice a window's side and this many cells more, on each axis that it is cut on.
constexpr Index kByteMargin = 256;
constexpr Index kBucketMargin = 64;
/// Histograms pay where a sliding set would take in more cells than this for each cell of the tile.
constexpr Index kFewestBytes = 3;
constexpr Index kFewestValues = 11;

template <class Count>
struct Histogram {
  Bins<Count> coarse;
  Bins<Count> fine[kBins];

  void add(uint8_t value) {
    coarse += Bins<Count>::of_one(value / kBins);
    fine[value / kBins] += Bins<Count>::of_one(value % kBins);
  }
  void remove(uint8_t value) {
    coarse -= Bins<Count>::of_one(value / kBins);
    fine[value / kBins] -= Bins<Count>::of_one(value % kBins);
  }
};

/// Moves the sum of `width` columns from where it was to column `to`. `level` points at one level of column 0.
template <class Count>
[[gnu::always_inline]] inline Bins<Count> moved(Bins<Count> sum, const Bins<Count>* level, Offset width, Offset from,
                                                Offset to) {
  constexpr Offset kPitch = sizeof(Histogram<Count>) / sizeof(Bins<Count>);
  if (2 * (to - from) > width) [[unlikely]] {
    sum = {};
    for (Offset j = to; j < to + width; ++j) sum += level[j * kPitch];
    return sum;
  }
  for (Offset j = from; j < to; ++j) {
    sum += level[(j + width) * kPitch];
    sum -= level[j * kPitch];
  }
  return sum;
}

/// Gives the results of the windows that start at `row`. A fine level catches up only when a rank falls into it.
/// `gaps_before` counts the missing cells of those rows to the left of each column.
template <class Count>
[[gnu::noinline]] void slide_row(const BytePatch& patch, const Statistic& statistic, const Histogram<Count>* columns,
                                 const Offset* gaps_before, Offset row, Values out, Offset result) {
  const PatchSide across = patch.across;
  Histogram<Count> window{};
  Offset fine_at[kBins];
  std::fill_n(fine_at, kBins, -across.size);
  const Offset cells = patch.down.size * across.size;
  Offset count = cells;
  QuantilePlace place(statistic, count);
  for (Offset i = 0, at = 0, was_at = -across.size; i < across.count; ++i, was_at = at, at += across.step) {
    const Bins<Count> coarse = window.coarse = moved(window.coarse, &columns->coarse, across.size, was_at, at);
    if (patch.gaps != nullptr) {
      const Offset present = cells - (gaps_before[at + across.size] - gaps_before[at]);
      if (present != count) place = {statistic, std::max<Offset>(count = present, 1)};
    }
    double value = kNaN;
    for (Offset rank = place.rank; count >= statistic.min_periods; ++rank) {
      const uint32_t high = coarse.bin_of(rank);
      const Bins<Count> fine = window.fine[high] =
          moved(window.fine[high], columns->fine + high, across.size, std::exchange(fine_at[high], at), at);
      const Offset within = rank - window.coarse.before(high);
      const uint32_t low = fine.bin_of(within);
      const auto byte = static_cast<uint8_t>(high * kBins + low);
      if (out.dtype == DType::kUint8) {
        static_cast<uint8_t*>(out.data)[result] = byte;
        break;
      }
      const double found = patch.value(byte, within - window.fine[high].before(low), row, at);
      value = rank > place.rank ? interpolate(value, found, place.fraction) : found;
      if (rank > place.rank || place.fraction == 0) break;
    }
    if (out.dtype != DType::kUint8) static_cast<double*>(out.data)[result] = value;
    result += across.out_pitch;
  }
}

/// The same for an image filter: bytes in and out, a step of 1, and no missing cell.
template <class Count>
[[gnu::noinline]] void filter_row(PatchSide across, Offset rank, const Histogram<Count>* columns, uint8_t* out) {
  Histogram<Count> window{};
  Offset fine_at[kBins];
  std::fill_n(fine_at, kBins, -across.size);
  Bins<Count> coarse = moved({}, &columns->coarse, across.size, -across.size, 0);
  for (Offset at = 0;; out += across.out_pitch) {
    window.coarse = coarse;
    const uint32_t high = coarse.bin_of(rank);
    const Bins<Count> fine = window.fine[high] =
        moved(window.fine[high], columns->fine + high, across.size, std::exchange(fine_at[high], at), at);
    *out = static_cast<uint8_t>(high * kBins + fine.bin_of(rank - window.coarse.before(high)));
    if (++at == across.count) return;
    coarse += columns[at - 1 + across.size].coarse;
    coarse -= columns[at - 1].coarse;
  }
}

/// Brings `gaps_before` to the windows that start at `row`, from those of the row above.
[[gnu::noinline]] void count_gaps(const BytePatch& patch, Offset row, Offset* gaps_before) {
  const Offset width = patch.across.extent();
  const uint8_t* entering = patch.gaps + (row + patch.down.size - 1) * width;
  for (Offset j = 0, change = 0; j < width; ++j) {
    change += entering[j] - (row > 0 ? entering[j - patch.down.size * width] : 0);
    gaps_before[j + 1] += change;
  }
}

/// `out` is uint8 or float64, and starts at the patch's first result.
template <class Count>
[[gnu::noinline]] void slide_patch(Workspace& space, const BytePatch& patch, const Statistic& statistic, Values out) {
  const PatchSide down = patch.down;
  const Offset pitch = patch.across.pitch;
  const Offset width = patch.across.extent();
  auto* columns = space.tallies.get<Histogram<Count>>(space.context, width);
  auto* gaps_before = space.suffixes.get<Offset>(space.context, width + 1);
  if (!space.context.ok()) return;
  std::fill_n(columns, width, Histogram<Count>{});
  std::fill_n(gaps_before, width + 1, 0);
  const Offset cells = down.size * patch.across.size;
  const bool is_filter =
      out.dtype == DType::kUint8 && patch.across.step == 1 && patch.gaps == nullptr && statistic.min_periods <= cells;
  const Offset rank = QuantilePlace(statistic, cells).rank;
  for (Offset row = 1 - down.size, i = 0; i < down.count; ++row) {
    const uint8_t* entering = patch.bytes + (row + down.size - 1) * down.pitch;
    for (Offset j = 0; j < width; ++j) {
      if (row > 0) columns[j].remove(entering[j * pitch - down.size * down.pitch]);
      columns[j].add(entering[j * pitch]);
    }
    if (patch.gaps != nullptr) count_gaps(patch, row, gaps_before);
    if (row != i * down.step) continue;
    const Offset result = i++ * down.out_pitch;
    if (is_filter) {
      filter_row(patch.across, rank, columns, static_cast<uint8_t*>(out.data) + result);
    } else {
      slide_row(patch, statistic, columns, gaps_before, row, out, result);
    }
  }
}

Dims windowed_axes(const Grid& grid) {
  Dims axes;
  for (int axis = 0; axis < grid.rank(); ++axis) {
    if (grid.size[axis] > 1) axes.push(axis);
  }
  return axes;
}

}  // namespace

bool suits_histograms(const Grid& grid, DType dtype) {
  const Dims axes = windowed_axes(grid);
  const bool has_bytes = dtype == DType::kUint8;
  const auto suits = [&](Index axis) {
    return has_bytes ? grid.size[axis] > kFewestBytes * grid.step[axis]
                     : grid.size[axis] > kFewestValues * grid.step[axis] && grid.size[axis] <= BytePatch::kLongestSide;
  };
  return axes.size() == 2 && suits(axes[0]) && suits(axes[1]);
}

Values quantile_by_histograms(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  const Dims axes = windowed_axes(grid);
  // The columns of a wide window would not stay in the cache, so it is turned on its side.
  const bool is_wide = grid.size[axes[1]] > 2 * grid.size[axes[0]] + kByteMargin;
  const Index down = axes[is_wide ? 1 : 0];
  const Index across = axes[is_wide ? 0 : 1];
  const bool has_bytes = tile.dtype == DType::kUint8;
  const auto cells = static_cast<Offset>(grid.window_cells());
  const DType dtype = has_bytes && QuantilePlace(statistic, cells).fraction == 0 ? DType::kUint8 : DType::kFloat64;
  auto* out = space.next<std::byte>(grid.tile_cells() * width_of(dtype));

  Dims most_windows(grid.rank(), 1);
  for (const Index axis : axes) {
    const Index length = grid.size[axis] + (has_bytes ? kByteMargin : kBucketMargin);
    most_windows[axis] = even_share(grid.count[axis], ceil_div(length, grid.step[axis]));
  }
  if (has_bytes) most_windows[down] = grid.count[down];
  const Dims out_strides = grid.result_strides();
  BytePatch patch;
  for (Tiles patches(grid.count, most_windows); space.context.ok() && patches.next();) {
    const auto side = [&](Index axis) {
      return PatchSide{static_cast<Offset>(grid.size[axis]), static_cast<Offset>(grid.step[axis]),
                       static_cast<Offset>(patches.extent[axis]), static_cast<Offset>(grid.strides[axis]),
                       static_cast<Offset>(out_strides[axis])};
    };
    const Index corner = dot(patches.origin, out_strides);
    const Values first_cell{static_cast<std::byte*>(tile.data) + corner * width_of(tile.dtype), tile.dtype};
    if (!patch.read(space, first_cell, side(down), side(across))) break;
    const auto slide = cells <= UINT8_MAX    ? slide_patch<uint8_t>
                       : cells <= UINT16_MAX ? slide_patch<uint16_t>
                                             : slide_patch<int32_t>;
    slide(space, patch, statistic, {out + corner * width_of(dtype), dtype});
  }
  return {out, dtype};
}

}  // namespace ndwindow
