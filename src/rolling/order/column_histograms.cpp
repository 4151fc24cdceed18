// Quantiles of large rectangles: each column keeps a histogram as the window moves down, and the window's own is their
// sliding sum. S. Perreault and P. Hébert, "Median Filtering in Constant Time", 2007.
//
// A histogram has two levels of Bins, for a byte's high and low halves. For uint8 that is all. Other values are sorted,
// a patch at a time, and cut into buckets that are numbered by a byte: the histograms find the bucket of a quantile,
// and a walk through that bucket finds its cell.
#include "array/tiles.hpp"
#include "rolling/order/bins.hpp"
#include "rolling/order/kernels.hpp"
#include "rolling/order/quantile.hpp"
#include "rolling/order/ranking.hpp"

namespace ndwindow {
namespace {

/// The last coarse bin is left to the missing cells.
constexpr uint32_t kMissingBin = kBins - 1;
constexpr Offset kBuckets = kMissingBin * kBins;
/// A patch is twice a window's side and this many cells more, on each axis that it is cut on.
constexpr Index kByteMargin = 256;
constexpr Index kBucketMargin = 64;
/// Histograms pay where a sliding set would take in more cells than this for each cell of the tile.
constexpr Index kFewestBytes = 3;
constexpr Index kFewestValues = 20;
/// Keeps the coordinates of a patch's cells within 16 bits.
constexpr Index kLongestBucketedSide = 8192;

/// The windows of a patch along one of its two axes.
struct Side {
  Offset size;
  Offset step;
  Offset count;
  Offset pitch;      ///< From cell to cell of the bytes.
  Offset out_pitch;  ///< From result to result.

  Offset extent() const { return (count - 1) * step + size; }
};

/// The cells of a patch in sorted order.
struct Buckets {
  Offset size;  ///< Of each bucket.
  const double* values;
  uint16_t* rows;
  uint16_t* columns;
};

struct Patch {
  Side down;
  Side across;
  const uint8_t* bytes;
  const Buckets* buckets;  ///< Null where the bytes are the values.
  Values out;              ///< uint8 or float64.
};

/// The value of the cell with `rank` others before it, of those in a bucket that lie in the window at (row, column).
double value_in_bucket(const Patch& patch, Offset bucket, Offset rank, Offset row, Offset column) {
  const Buckets& buckets = *patch.buckets;
  const auto splat = [](Offset value) { return simd::splat(static_cast<uint16_t>(value)); };
  const auto top = splat(row);
  const auto left = splat(column);
  const auto last_row = splat(patch.down.size - 1);
  const auto last_column = splat(patch.across.size - 1);
  const auto inside = [&](Offset at) {
    return (simd::load(buckets.rows + at) - top <= last_row) & (simd::load(buckets.columns + at) - left <= last_column);
  };
  constexpr Offset kLanes = simd::kLanes<uint16_t>;
  for (Offset at = bucket * buckets.size;; at += 2 * kLanes) {
    uint32_t members = simd::top_bits(inside(at), inside(at + kLanes));
    if (rank < std::popcount(members)) {
      for (; rank > 0; --rank) members &= members - 1;
      return buckets.values[at + std::countr_zero(members)];
    }
    rank -= std::popcount(members);
  }
}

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
template <class Count>
[[gnu::noinline]] void slide_row(const Patch& patch, const Statistic& statistic, const Histogram<Count>* columns,
                                 Offset row, Offset result) {
  const Side across = patch.across;
  Histogram<Count> window{};
  Offset fine_at[kBins];
  std::fill_n(fine_at, kBins, -across.size);
  Offset count = patch.down.size * across.size;
  QuantilePlace place(statistic, count);
  for (Offset i = 0, at = 0, was_at = -across.size; i < across.count; ++i, was_at = at, at += across.step) {
    const Bins<Count> coarse = window.coarse = moved(window.coarse, &columns->coarse, across.size, was_at, at);
    if (patch.buckets != nullptr && window.coarse.before(kMissingBin) != count) {
      count = window.coarse.before(kMissingBin);
      place = {statistic, std::max<Offset>(count, 1)};
    }
    double value = kNaN;
    for (Offset rank = place.rank; count >= statistic.min_periods; ++rank) {
      const uint32_t high = coarse.bin_of(rank);
      const Bins<Count> fine = window.fine[high] =
          moved(window.fine[high], columns->fine + high, across.size, std::exchange(fine_at[high], at), at);
      const Offset within = rank - window.coarse.before(high);
      const uint32_t low = fine.bin_of(within);
      const auto byte = static_cast<Offset>(high * kBins + low);
      const double found = patch.buckets == nullptr
                               ? static_cast<double>(byte)
                               : value_in_bucket(patch, byte, within - window.fine[high].before(low), row, at);
      if (patch.out.dtype == DType::kUint8) {
        static_cast<uint8_t*>(patch.out.data)[result] = static_cast<uint8_t>(byte);
        break;
      }
      value = rank > place.rank ? interpolate(value, found, place.fraction) : found;
      if (rank > place.rank || place.fraction == 0) break;
    }
    if (patch.out.dtype != DType::kUint8) static_cast<double*>(patch.out.data)[result] = value;
    result += across.out_pitch;
  }
}

template <class Count>
[[gnu::noinline]] void slide_patch(Workspace& space, const Patch& patch, const Statistic& statistic) {
  const Side down = patch.down;
  const Offset pitch = patch.across.pitch;
  const Offset width = patch.across.extent();
  auto* columns = space.tallies.get<Histogram<Count>>(space.context, width);
  if (columns == nullptr) return;
  std::fill_n(columns, width, Histogram<Count>{});
  for (Offset row = 1 - down.size, i = 0; i < down.count; ++row) {
    const uint8_t* entering = patch.bytes + (row + down.size - 1) * down.pitch;
    for (Offset j = 0; j < width; ++j) {
      if (row > 0) columns[j].remove(entering[j * pitch - down.size * down.pitch]);
      columns[j].add(entering[j * pitch]);
    }
    if (row == i * down.step) slide_row(patch, statistic, columns, row, i++ * down.out_pitch);
  }
}

/// Sorts the float64 cells of a patch, and gives it the numbers of their buckets as its bytes.
class Bucketer {
 public:
  bool prepare(Workspace& space, const double* cells, Patch& patch) {
    const Offset height = patch.down.extent();
    const Offset width = patch.across.extent();
    auto* offsets = space.offsets.get<Offset>(space.context, height * width);
    auto* bytes = space.face.get<uint8_t>(space.context, height * width);
    auto* coordinates = space.partials.get<uint16_t>(space.context, Index{2} * height * width);
    if (coordinates == nullptr) return false;
    list_offsets(Dims::of({height, width}), Dims::of({patch.down.pitch, patch.across.pitch}), offsets);
    if (!ranking_.sort(space.context, cells, offsets, height * width, Ranking::Equals::kDiffer)) return false;

    buckets_ = {ranking_.count / kBuckets + 1, ranking_.values, coordinates, coordinates + height * width};
    for (Offset row = 0, cell = 0; row < height; ++row) {
      for (Offset column = 0; column < width; ++column, ++cell) {
        const uint32_t rank = ranking_.ranks[cell];
        bytes[cell] = static_cast<uint8_t>(std::min<uint32_t>(rank / static_cast<uint32_t>(buckets_.size), kBuckets));
        if (rank == Ranking::kMissing) continue;
        buckets_.rows[rank] = static_cast<uint16_t>(row);
        buckets_.columns[rank] = static_cast<uint16_t>(column);
      }
    }
    patch.bytes = bytes;
    patch.buckets = &buckets_;
    patch.down.pitch = width;
    patch.across.pitch = 1;
    return true;
  }

 private:
  Ranking ranking_;
  Buckets buckets_{};
};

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
                     : grid.size[axis] > kFewestValues * grid.step[axis] && grid.size[axis] <= kLongestBucketedSide;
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
  Bucketer bucketer;
  for (Tiles patches(grid.count, most_windows); space.context.ok() && patches.next();) {
    const auto side = [&](Index axis) {
      return Side{static_cast<Offset>(grid.size[axis]), static_cast<Offset>(grid.step[axis]),
                  static_cast<Offset>(patches.extent[axis]), static_cast<Offset>(grid.strides[axis]),
                  static_cast<Offset>(out_strides[axis])};
    };
    const Index corner = dot(patches.origin, out_strides);
    Patch patch{side(down), side(across), static_cast<const uint8_t*>(tile.data) + corner, nullptr,
                Values{out + corner * width_of(dtype), dtype}};
    if (!has_bytes && !bucketer.prepare(space, static_cast<const double*>(tile.data) + corner, patch)) break;
    (cells <= UINT16_MAX ? slide_patch<uint16_t> : slide_patch<int32_t>)(space, patch, statistic);
  }
  return {out, dtype};
}

}  // namespace ndwindow
