// Quantiles of short windows. Batcher's merge exchange (Knuth, TAOCP volume 3, algorithm 5.2.2M) sorts a chunk of
// neighbouring windows at once, one to a lane, into planes: plane r holds the r-th smallest value of each.
#include <array>

#include "rolling/order/kernels.hpp"
#include "rolling/order/quantile.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

constexpr Offset kMaxCells = 81;
/// Windows of up to this many cells are sorted in registers; longer ones in memory.
constexpr Offset kRegisterCells = 9;
constexpr Offset kPlaneBytes = 256;

struct Comparator {
  uint8_t low;
  uint8_t high;
};

template <size_t kCapacity>
struct Network {
  std::array<Comparator, kCapacity> comparators{};
  size_t count = 0;

  constexpr explicit Network(int size) {
    const int top = size < 2 ? 0 : 1 << (31 - __builtin_clz(size - 1));
    for (int p = top; p > 0; p /= 2) {
      for (int q = top, r = 0, distance = p; distance > 0; distance = q - p, q /= 2, r = p) {
        for (int i = 0; i + distance < size; ++i) {
          if ((i & p) == r) comparators[count++] = {static_cast<uint8_t>(i), static_cast<uint8_t>(i + distance)};
        }
      }
    }
  }

  /// Drops the comparators that the ranks from `first` to `last` do not depend on.
  void keep_only(Offset first, Offset last) {
    bool needed[kMaxCells] = {};
    std::fill(needed + first, needed + last + 1, true);
    size_t kept = count;
    for (size_t i = count; i-- > 0;) {
      const Comparator pair = comparators[i];
      if (!needed[pair.low] && !needed[pair.high]) continue;
      needed[pair.low] = needed[pair.high] = true;
      comparators[--kept] = pair;
    }
    std::copy(comparators.begin() + kept, comparators.begin() + count, comparators.begin());
    count -= kept;
  }
};

template <class V>
[[gnu::always_inline]] inline void order(V& low, V& high) {
  const V least = simd::min(low, high);
  high = simd::max(high, low);
  low = least;
}

template <class T>
constexpr Offset kChunk = kPlaneBytes / sizeof(T);

template <class V>
[[gnu::always_inline]] inline void order_pair(V* cells, Comparator pair) {
  order(cells[pair.low], cells[pair.high]);
}

/// Fills the planes, or with kMedianOnly gives just the middle one: the compiler drops what that does not depend on.
template <class T, size_t kCells, bool kMedianOnly = false>
void sort_in_registers(const T* in, const Offset* offsets, T* out, Offset length) {
  static constexpr Network<160> kNetwork(kCells);
  Offset distances[kCells];
  std::copy_n(offsets, kCells, distances);
  for (const T* end = in + length; in < end; in += simd::kLanes<T>, out += simd::kLanes<T>) {
    simd::Vec<T> cells[kCells];
    simd::unroll<kCells>([&](Offset j) { cells[j] = simd::load(in + distances[j]); });
    [&]<size_t... kIndex>(std::index_sequence<kIndex...>) __attribute__((always_inline)) {
      (order_pair(cells, kNetwork.comparators[kIndex]), ...);
    }(std::make_index_sequence<kNetwork.count>());
    if constexpr (kMedianOnly) {
      simd::store(out, cells[kCells / 2]);
    } else {
      simd::unroll<kCells>([&](Offset j) { simd::store(out + j * kChunk<T>, cells[j]); });
    }
  }
}

template <class T>
using RegisterSort = void (*)(const T*, const Offset*, T*, Offset);

template <class T>
constexpr auto kRegisterSorts = []<size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array<RegisterSort<T>, sizeof...(kIndex)>{sort_in_registers<T, kIndex + 1>...};
}(std::make_index_sequence<kRegisterCells>());

template <class V>
V median_of(V a, V b, V c) {
  return simd::max(simd::min(a, b), simd::min(simd::max(a, b), c));
}

/// The commonest image filter. With the three triples sorted, the median of nine is that of the greatest low, the
/// median middle and the least high. A triple is every third cell, and neighbouring windows share theirs.
template <class T>
[[gnu::noinline]] void median_of_nine(const T* in, const Offset* offsets, T* out, Offset length) {
  constexpr Offset kLanes = simd::kLanes<T>;
  constexpr Offset kSorted = 4096 / sizeof(T) + 2 * kLanes;
  const Offset near = offsets[1];
  const Offset far = offsets[3];
  constexpr Offset kRow = kSorted + 2 * kLanes;
  alignas(16) T sorted[3 * kRow];
  const Offset stretch = (kSorted - 2 * near) / kLanes * kLanes;
  for (; length > 0; length -= stretch, in += stretch, out += stretch) {
    const Offset count = std::min(stretch, length);
    T* to = sorted;
    for (const T *from = in, *end = in + count + 2 * near; from < end; from += kLanes, to += kLanes) {
      auto low = simd::load(from);
      auto middle = simd::load(from + far);
      auto high = simd::load(from + 2 * far);
      order(low, middle);
      order(middle, high);
      order(low, middle);
      simd::store(to, low);
      simd::store(to + kRow, middle);
      simd::store(to + 2 * kRow, high);
    }
    for (Offset k = 0; k < count; k += kLanes) {
      const auto at = [&](Offset rank, Offset triple) { return simd::load(sorted + rank * kRow + k + triple * near); };
      simd::store(out + k,
                  median_of(simd::max(simd::max(at(0, 0), at(0, 1)), at(0, 2)), median_of(at(1, 0), at(1, 1), at(1, 2)),
                            simd::min(simd::min(at(2, 0), at(2, 1)), at(2, 2))));
    }
  }
}

/// The kernel for the medians of windows with these offsets, where there is one.
template <class T>
RegisterSort<T> median_kernel(Offset cells, const Offset* offsets) {
  constexpr Offset kNearBytes = 512;
  switch (cells) {
    case 3: return sort_in_registers<T, 3, true>;
    case 5: return sort_in_registers<T, 5, true>;
    case 7: return sort_in_registers<T, 7, true>;
    case 9: return offsets[1] * Offset{sizeof(T)} <= kNearBytes ? median_of_nine<T> : nullptr;
    case 25: return sort_in_registers<T, 25, true>;
    default: return nullptr;
  }
}

template <class T>
class NetworkQuantile {
 public:
  NetworkQuantile(Workspace& space, const Grid& grid, const Statistic& statistic, T* tile)
      : space_(space),
        grid_(grid),
        tile_(tile),
        cells_(static_cast<Offset>(grid.window_cells())),
        place_(statistic, cells_),
        network_(cells_ > kRegisterCells ? static_cast<int>(cells_) : 0) {
    list_offsets(grid.size, grid.strides, offsets_);
    const auto tile_cells = static_cast<Offset>(grid.tile_cells());
    if (statistic.min_periods <= cells_ && !has_nan(dtype_of<T>(), tile, tile_cells)) {
      network_.keep_only(place_.rank, place_.rank + (place_.fraction > 0 ? 1 : 0));
      return;
    }
    for (Offset count = 0; count <= cells_; ++count) {
      places_[count] = {statistic, std::max<Offset>(count, 1)};
      if (count < statistic.min_periods) places_[count].fraction = kNaN;
    }
    present_ = space.tallies.get<uint8_t>(space.context, tile_cells + kChunk<T>);
    if constexpr (std::is_floating_point_v<T>) {
      if (present_ != nullptr) set_missing_aside(tile_cells);
    }
  }

  Values run() {
    // A value that is picked, rather than interpolated, stays in the tile's dtype.
    const bool picks = present_ == nullptr && place_.fraction == 0;
    void* out =
        picks ? static_cast<void*>(space_.next<T>(grid_.tile_cells())) : space_.next<double>(grid_.tile_cells());
    if (out == nullptr) return {};
    const RegisterSort<T> median =
        picks && 2 * place_.rank + 1 == cells_ ? median_kernel<T>(cells_, offsets_) : nullptr;
    grid_.for_each_line(2 * simd::kLanes<T>, [&](Offset first, Offset length) {
      if (median != nullptr) return median(tile_ + first, offsets_, static_cast<T*>(out) + first, length);
      for (Offset at = first; at < first + length; at += kChunk<T>) {
        const Offset count = std::min(kChunk<T>, first + length - at);
        sort(at, count);
        if (picks) {
          copy_vectors(planes_[place_.rank], static_cast<T*>(out) + at, count);
        } else if (present_ == nullptr) {
          interpolate_all(static_cast<double*>(out) + at, count);
        } else {
          pick_by_count(at, static_cast<double*>(out) + at, count);
        }
      }
    });
    return {out, picks ? dtype_of<T>() : DType::kFloat64};
  }

 private:
  /// Notes which cells hold a value, and makes the others sort last.
  void set_missing_aside(Offset count) {
    T* const tile = tile_;
    uint8_t* const present = present_;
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
    if (cells_ <= kRegisterCells) return kRegisterSorts<T>[cells_ - 1](tile_ + at, offsets_, planes_[0], count);
    constexpr Offset kBatch = 4 * simd::kLanes<T>;
    for (Offset k = 0; k < count; k += kBatch) {
      for (Offset j = 0; j < cells_; ++j) {
        const T* from = tile_ + at + offsets_[j] + k;
        simd::unroll<4>([&](Offset v) {
          simd::store(planes_[j] + k + v * simd::kLanes<T>, simd::load(from + v * simd::kLanes<T>));
        });
      }
      for (size_t c = 0, end = network_.count; c < end; ++c) {
        T* lows = planes_[network_.comparators[c].low] + k;
        T* highs = planes_[network_.comparators[c].high] + k;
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
    const T* low = planes_[place_.rank];
    const double fraction = place_.fraction;
    for (Offset k = 0; k < count; ++k) out[k] = interpolate(low[k], low[k + kChunk<T>], fraction);
  }

  void pick_by_count(Offset at, double* out, Offset count) const {
    uint8_t counts[kChunk<T>];
    for (Offset k = 0; k < count; k += 16) {
      simd::U8 sum{};
      for (Offset j = 0; j < cells_; ++j) sum += simd::load(present_ + at + offsets_[j] + k);
      simd::store(counts + k, sum);
    }
    for (Offset k = 0; k < count; ++k) {
      // Between the wanted windows lie junk ones, whose counts mean nothing.
      const QuantilePlace& place = places_[std::min<Offset>(counts[k], cells_)];
      const T* low = planes_[place.rank] + k;
      out[k] = place.fraction == 0 ? *low : interpolate(*low, low[kChunk<T>], place.fraction);
    }
  }

  Workspace& space_;
  const Grid& grid_;
  T* tile_;
  Offset cells_;
  QuantilePlace place_;
  uint8_t* present_ = nullptr;  ///< 1 for each cell with a value; null if all have one.
  Network<1024> network_;
  Offset offsets_[kMaxCells];
  QuantilePlace places_[kMaxCells + 1];  ///< By the number of values; the fraction is NaN where they are too few.
  alignas(16) T planes_[kMaxCells + 1][kChunk<T>];
};

template <class T>
Values run_network(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  return NetworkQuantile<T>(space, grid, statistic, static_cast<T*>(tile.data)).run();
}

}  // namespace

bool suits_network(const Dims& size, DType dtype) {
  const Index cells = product(size);
  // Sliding costs the same for any length of one axis, but grows with the window's other sides.
  const bool has_one_axis = cells == *std::max_element(size.begin(), size.end());
  if (dtype == DType::kUint8) return cells <= (has_one_axis ? 32 : kMaxCells);
  if (dtype == DType::kFloat32) return cells <= (has_one_axis ? 24 : kMaxCells);
  return cells <= (has_one_axis ? 14 : 36);
}

Values quantile_by_network(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  if (tile.dtype == DType::kUint8) return run_network<uint8_t>(space, grid, statistic, tile);
  if (tile.dtype == DType::kFloat32) return run_network<float>(space, grid, statistic, tile);
  return run_network<double>(space, grid, statistic, tile);
}

}  // namespace ndwindow
