// Quantiles of 8-bit images in constant time a pixel: each column keeps a histogram as the window moves down, and the
// window's own is their sliding sum. S. Perreault and P. Hébert, "Median Filtering in Constant Time", 2007.
//
// A histogram has two levels of 16 bins, for a byte's high and low halves. Here the bins are cumulative, so finding a
// rank is one comparison of all 16 and no branch.
#include <array>
#include <bit>

#include "rolling/order/kernels.hpp"
#include "rolling/order/quantile.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

constexpr Offset kBins = 16;
/// Columns whose histograms are held at once.
constexpr Offset kStrip = 256;

using Bins = simd::Vec<int8_t>;

struct Column {
  Bins coarse;
  Bins fine[kBins];

  /// What one value in this bin adds to a level.
  static Bins from_bin(int bin) {
    static constexpr int8_t kSteps[2 * kBins] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                                 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    return simd::load(kSteps + kBins - bin);
  }
  void add(uint8_t value) {
    coarse += from_bin(value / kBins);
    fine[value / kBins] += from_bin(value % kBins);
  }
  void remove(uint8_t value) {
    coarse -= from_bin(value / kBins);
    fine[value / kBins] -= from_bin(value % kBins);
  }
};

/// One level of a window's histogram.
struct Level {
  simd::Vec<int16_t> halves[2];

  void add(Bins bins) {
    halves[0] += simd::widen<0>(bins);
    halves[1] += simd::widen<1>(bins);
  }
  /// The bin that holds the value with `rank` others before it.
  int bin_of(int rank) const {
    const auto limit = simd::splat(static_cast<int16_t>(rank));
    return std::countr_zero(simd::top_bits(halves[0] > limit, halves[1] > limit));
  }
};

/// A window that moves along one row of columns. A fine level catches up only when a rank falls into it.
class Window {
 public:
  Window(const Column* columns, Offset width) : columns_(columns), width_(width) {
    for (Offset j = 0; j < width; ++j) coarse_.add(columns[j].coarse);
    positions_.fill(-width);
  }

  void advance() {
    coarse_.add(columns_[at_ + width_].coarse - columns_[at_].coarse);
    ++at_;
  }

  [[gnu::always_inline]] int value_at(int rank) {
    const int high = coarse_.bin_of(rank);
    Level level = fine_[high];
    if (2 * (at_ - positions_[high]) >= width_) {
      level = {};
      for (Offset j = at_; j < at_ + width_; ++j) level.add(columns_[j].fine[high]);
    } else {
      for (Offset j = positions_[high]; j < at_; ++j)
        level.add(columns_[j + width_].fine[high] - columns_[j].fine[high]);
    }
    fine_[high] = level;
    positions_[high] = at_;
    simd::store(below_ + 1, coarse_);
    return high * static_cast<int>(kBins) + level.bin_of(rank - below_[high]);
  }

 private:
  const Column* columns_;
  Offset width_;
  Offset at_ = 0;
  Level coarse_{};
  Level fine_[kBins] = {};
  std::array<Offset, kBins> positions_;  ///< Where the window was when each fine level was last right.
  int16_t below_[kBins + 1] = {};
};

/// Gives `count` results of one row, `pitch` apart.
[[gnu::noinline]] void slide_row(const Column* columns, Offset width, QuantilePlace place, Offset count, Offset pitch,
                                 double* out) {
  Window window(columns, width);
  const auto rank = static_cast<int>(place.rank);
  for (;; out += pitch) {
    *out = window.value_at(rank);
    if (place.fraction > 0) *out = interpolate(*out, window.value_at(rank + 1), place.fraction);
    if (--count == 0) return;
    window.advance();
  }
}

}  // namespace

bool suits_histograms(const Grid& grid) {
  const PerAxis<Pass> passes = passes_of(grid);
  return passes.size() == 2 && product(grid.step) == 1 && passes[0].size > 3 && passes[0].size <= INT8_MAX &&
         grid.window_cells() > 25 && grid.window_cells() <= INT16_MAX;
}

Values quantile_by_histograms(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  const PerAxis<Pass> passes = passes_of(grid);
  const Pass down = passes[0];
  const Pass across = passes[1];
  auto* out = space.next<double>(grid.tile_cells());
  auto* columns = space.tallies.get<Column>(space.context, kStrip + across.size);
  if (columns == nullptr) return {};
  const QuantilePlace place(statistic, down.size * across.size);
  const Offset results_in_row = down.pitch / across.pitch - across.size + 1;
  for (Offset channel = 0; channel < across.pitch; ++channel) {
    for (Offset first = 0; first < results_in_row; first += kStrip) {
      const Offset count = std::min(kStrip, results_in_row - first);
      const Offset held = count + across.size - 1;
      const Offset corner = first * across.pitch + channel;
      std::fill_n(columns, held, Column{});
      for (Offset row = 1 - down.size; row < down.rows; ++row) {
        const uint8_t* entering = static_cast<const uint8_t*>(tile.data) + corner + (row + down.size - 1) * down.pitch;
        for (Offset j = 0; j < held; ++j, entering += across.pitch) {
          if (row > 0) columns[j].remove(entering[-down.size * down.pitch]);
          columns[j].add(*entering);
        }
        if (row >= 0) slide_row(columns, across.size, place, count, across.pitch, out + corner + row * down.pitch);
      }
    }
  }
  return {out};
}

}  // namespace ndwindow
