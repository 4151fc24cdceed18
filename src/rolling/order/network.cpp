// Short windows. A comparison network sorts a chunk of neighbouring windows at once, one to a lane, into planes.
#include "rolling/order/comparators.hpp"
#include "rolling/order/planes.hpp"
#include "rolling/order/register_sorts.hpp"
#include "rolling/scan/offsets.hpp"

namespace ndwindow {
namespace {

/// Each group may fill one plane more than it has cells.
constexpr size_t kMostGroups = std::bit_ceil(size_t{kMaxNetworkCells / kRegisterCells});

/// What sorting the windows of a tile takes, whatever its dtype.
struct NetworkPlan {
  NetworkPlan(Workspace& space, const Grid& grid, const Statistic& wanted, bool has_nan)
      : statistic(wanted),
        has_missing(has_nan),
        offsets(list_cells(space, grid)),
        cells(static_cast<Offset>(cells_in_window(space, grid))),
        place(statistic, cells),
        groups(std::bit_ceil(static_cast<size_t>((cells + kRegisterCells - 1) / kRegisterCells))),
        network(static_cast<int>(cells), static_cast<int>(groups)) {
    if (statistic.reducer != Reducer::kQuantile) return;
    if (!has_missing) network.keep_only(place.rank, place.rank + (place.fraction > 0 ? 1 : 0));
    for (Offset count = 0; count <= cells && has_missing; ++count) {
      places[count] = {statistic, std::max<Offset>(count, 1)};
      if (count < statistic.min_periods) places[count].fraction = kNaN;
    }
  }

  /// For each of `length` windows from `present` on, how many of its cells are flagged there.
  void count_values(const uint8_t* present, Offset length, uint8_t* counts) const {
    for (Offset k = 0; k < length; k += simd::kLanes<uint8_t>) {
      simd::U8 sum{};
      for (Offset j = 0; j < cells; ++j) sum += simd::load(present + offsets[j] + k);
      // Between and after the wanted windows lie junk ones, whose counts mean nothing.
      simd::store(counts + k, simd::min(sum, simd::splat(static_cast<uint8_t>(cells))));
    }
  }

  const Statistic& statistic;
  bool has_missing;
  const Offset* offsets;
  Offset cells;
  QuantilePlace place;  ///< In a window with no value missing.
  Offset groups;        ///< Of cells that are sorted in registers. Their planes are interleaved.
  Network<1024> network;
  QuantilePlace places[kMaxNetworkCells + 1];  ///< By the number of values; the fraction is NaN where they are too few.
};

template <class T>
class NetworkSorter {
 public:
  NetworkSorter(const NetworkPlan& plan, T* tile) : plan_(plan), tile_(tile) {}

  Values run(Workspace& space, const Grid& grid) {
    const Reducer reducer = plan_.statistic.reducer;
    const auto tile_cells = static_cast<Offset>(grid.tile_cells());
    // A value that is picked, rather than computed, stays in the tile's dtype.
    const bool picks = reducer == Reducer::kQuantile && !has_missing() && plan_.place.fraction == 0;
    const DType dtype = picks || reducer == Reducer::kMode ? dtype_of<T>() : DType::kFloat64;
    void* out =
        dtype == DType::kFloat64 ? static_cast<void*>(space.last<double>(tile_cells)) : space.last<T>(tile_cells);
    auto* present = has_missing() ? space.tallies.get<uint8_t>(space.context, tile_cells + kChunk<T>) : nullptr;
    if (!space.context.ok()) return {};
    if constexpr (std::is_floating_point_v<T>) {
      if (has_missing()) set_missing_aside(present, tile_cells);
    }
    const MedianKernel<T> median = picks && 2 * plan_.place.rank + 1 == plan_.cells
                                       ? median_kernel<T>(plan_.cells, space.footprint != nullptr)
                                       : nullptr;
    grid.for_each_line(2 * simd::kLanes<T>, [&](Offset first, Offset length) {
      if (median != nullptr) return median(tile_ + first, plan_.offsets, static_cast<T*>(out) + first, length);
      for (Offset at = first; at < first + length; at += kChunk<T>) {
        const Offset count = std::min(kChunk<T>, first + length - at);
        sort(at, count);
        if (has_missing()) plan_.count_values(present + at, count, counts_);
        if (picks) {
          copy_vectors(planes_[plan_.place.rank], static_cast<T*>(out) + at, count);
        } else if (reducer == Reducer::kQuantile && !has_missing()) {
          interpolate_all(static_cast<double*>(out) + at, count);
        } else if (reducer == Reducer::kQuantile) {
          pick_by_count(static_cast<double*>(out) + at, count);
        } else if (reducer == Reducer::kMode) {
          write_modes(static_cast<T*>(out) + at, count);
        } else if constexpr (std::is_same_v<T, double>) {
          write_mads(static_cast<double*>(out) + at, count);
        }
      }
    });
    return {out, dtype};
  }

 private:
  bool has_missing() const { return std::is_floating_point_v<T> && plan_.has_missing; }

  /// Flags the cells that hold a value with 1, and makes the others sort last.
  void set_missing_aside(uint8_t* present, Offset count) {
    T* const tile = tile_;
    for (Offset k = 0; k < count; k += simd::kLanes<T>) {
      const auto values = simd::load(tile + k);
      const auto flags = simd::bits_as<simd::U8>(simd::is_number(values));
      constexpr int kWidth = sizeof(T);
      const simd::U8 packed =
          __builtin_shufflevector(flags, flags, 0, kWidth, 2 * kWidth, 3 * kWidth, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
      simd::store(present + k, simd::bits_as<simd::I32>(packed)[0] & 0x01010101);
      simd::store(tile + k, simd::min(simd::splat(static_cast<T>(kInfinity)), values));
    }
  }

  static void copy_vectors(const T* from, T* to, Offset count) {
    for (Offset k = 0; k < count; k += simd::kLanes<T>) simd::store(to + k, simd::load(from + k));
  }

  void sort(Offset at, Offset count) {
    const Offset* offsets = plan_.offsets;
    for (Offset group = 0; group < plan_.groups; ++group) {
      const Offset cells = (plan_.cells - group + plan_.groups - 1) / plan_.groups;
      kRegisterSorts<T>[cells / 2](tile_ + at, offsets, cells, planes_[group], count, plan_.groups * kChunk<T>);
      offsets += cells;
    }
    constexpr Offset kBatch = 4 * simd::kLanes<T>;
    const Comparator* const comparators = plan_.network.comparators.data();
    for (Offset k = 0; k < count; k += kBatch) {
      for (size_t c = 0, end = plan_.network.count; c < end; ++c) {
        T* lows = planes_[comparators[c].low] + k;
        T* highs = planes_[comparators[c].high] + k;
        simd::unroll<4>([&](Offset v) {
          auto low = simd::load(lows + v * simd::kLanes<T>);
          auto high = simd::load(highs + v * simd::kLanes<T>);
          order(low, high);
          simd::store(lows + v * simd::kLanes<T>, low);
          simd::store(highs + v * simd::kLanes<T>, high);
        });
      }
    }
  }

  void interpolate_all(double* out, Offset count) const {
    const auto pair_at = [](const T* cell) {
      if constexpr (std::is_same_v<T, double>) return simd::load(cell);
      return simd::F64{static_cast<double>(cell[0]), static_cast<double>(cell[1])};
    };
    const T* low = planes_[plan_.place.rank];
    const double fraction = plan_.place.fraction;
    for (Offset k = 0; k < count; k += simd::kLanes<double>) {
      simd::store(out + k, interpolate(pair_at(low + k), pair_at(low + k + kChunk<T>), fraction));
    }
  }

  void pick_by_count(double* out, Offset count) const {
    for (Offset k = 0; k < count; ++k) {
      const QuantilePlace& place = plan_.places[counts_[k]];
      const T* low = planes_[place.rank] + k;
      out[k] = place.fraction == 0 ? *low : interpolate(*low, low[kChunk<T>], place.fraction);
    }
  }

  void write_modes(T* out, Offset count) {
    if constexpr (std::is_floating_point_v<T>) {
      for (Offset k = 0; k < count && has_missing(); ++k) {
        const Offset values = counts_[k] < plan_.statistic.min_periods ? 0 : counts_[k];
        for (Offset rank = values; rank < plan_.cells; ++rank) planes_[rank][k] = static_cast<T>(kNaN);
      }
    }
    for (Offset k = 0; k < count; k += simd::kLanes<T>) simd::store(out + k, modes_of(planes_[0] + k, plan_.cells));
  }

  void write_mads(double* out, Offset count) const {
    for (Offset k = 0; k < count;) {
      const Offset values = has_missing() ? counts_[k] : plan_.cells;
      simd::store(out + k, values < plan_.statistic.min_periods ? simd::splat(kNaN) : mads_of(planes_[0] + k, values));
      // The second lane is right only if its window has as many values.
      k += has_missing() && counts_[k + 1] != values ? 1 : 2;
    }
  }

  const NetworkPlan& plan_;
  T* tile_;
  uint8_t counts_[kChunk<T> + 1] = {};  ///< Of the values in each window of the chunk, if any are missing.
  alignas(16) T planes_[kMaxNetworkCells + kMostGroups][kChunk<T>];
};

template <class T>
[[gnu::noinline]] Values run_network(Workspace& space, const Grid& grid, const NetworkPlan& plan, void* tile) {
  return NetworkSorter<T>(plan, static_cast<T*>(tile)).run(space, grid);
}

Values sort_tile(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile, bool has_missing) {
  const NetworkPlan plan(space, grid, statistic, has_missing);
  if (plan.has_missing) tile = space.owned(tile, grid.tile_cells());
  if (tile.dtype == DType::kUint8) return run_network<uint8_t>(space, grid, plan, tile.data);
  if (tile.dtype == DType::kFloat32) return run_network<float>(space, grid, plan, tile.data);
  return run_network<double>(space, grid, plan, tile.data);
}

}  // namespace

Values order_by_network(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  const auto holds_nan = [&] { return has_nan(tile.dtype, tile.data, static_cast<Offset>(grid.tile_cells())); };
  Values results = sort_tile(space, grid, statistic, tile, !tile.is_presumed_complete && holds_nan());
  if (tile.is_presumed_complete && holds_nan()) results.finding = Finding::kMissingCells;
  return results;
}

}  // namespace ndwindow
