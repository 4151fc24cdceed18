// Networks for windows so short that their cells stay in registers.
#pragma once

#include <bit>

#include "rolling/order/comparators.hpp"

namespace ndwindow {

/// Up to this many cells are sorted in registers. Longer windows are sorted in such groups, which are merged in memory.
inline constexpr Offset kRegisterCells = 9;

template <class V>
[[gnu::always_inline]] inline void order_pair(V* cells, Comparator pair) {
  order(cells[pair.low], cells[pair.high]);
}

template <class V, size_t kCells>
[[gnu::always_inline]] inline void sort_cells(V (&cells)[kCells]) {
  static constexpr Network<160> kNetwork(kCells, std::bit_ceil(kCells));
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) __attribute__((always_inline)) {
    (order_pair(cells, kNetwork.comparators[kIndex]), ...);
  }(std::make_index_sequence<kNetwork.count>());
}

/// Sorts `count` cells of each of `length` adjacent windows into planes that lie `plane_pitch` apart. An even count is
/// made up to kCells with a value that sorts last, so it fills one plane more.
template <class T, size_t kCells>
void sort_in_registers(const T* in, const Offset* offsets, Offset count, T* out, Offset length, Offset plane_pitch) {
  using Limits = std::numeric_limits<T>;
  constexpr T kGreatest = Limits::has_infinity ? Limits::infinity() : Limits::max();
  constexpr T kLeast = Limits::has_infinity ? -Limits::infinity() : Limits::min();
  const auto last_at_least = simd::splat(count == kCells ? kLeast : kGreatest);
  Offset distances[kCells];
  std::copy_n(offsets, kCells - 1, distances);
  distances[kCells - 1] = offsets[count - 1];
  for (const T* end = in + length; in < end; in += simd::kLanes<T>, out += simd::kLanes<T>) {
    simd::Vec<T> cells[kCells];
    simd::unroll<kCells>([&](Offset j) { cells[j] = simd::load(in + distances[j]); });
    cells[kCells - 1] = simd::max(cells[kCells - 1], last_at_least);
    sort_cells(cells);
    simd::unroll<kCells>([&](Offset j) { simd::store(out + j * plane_pitch, cells[j]); });
  }
}

/// By half the number of cells, rounded down.
template <class T>
constexpr std::array kRegisterSorts = {sort_in_registers<T, 1>, sort_in_registers<T, 3>, sort_in_registers<T, 5>,
                                       sort_in_registers<T, 7>, sort_in_registers<T, kRegisterCells>};

/// Gives the median of each of `length` adjacent windows.
template <class T>
using MedianKernel = void (*)(const T* in, const Offset* offsets, T* out, Offset length);

/// The compiler drops the comparisons that the middle cell does not depend on.
template <class T, size_t kCells>
[[gnu::noinline]] void median_in_registers(const T* in, const Offset* offsets, T* out, Offset length) {
  Offset distances[kCells];
  std::copy_n(offsets, kCells, distances);
  for (const T* end = in + length; in < end; in += simd::kLanes<T>, out += simd::kLanes<T>) {
    simd::Vec<T> cells[kCells];
    simd::unroll<kCells>([&](Offset j) { cells[j] = simd::load(in + distances[j]); });
    sort_cells(cells);
    simd::store(out, cells[kCells / 2]);
  }
}

template <class V>
V median_of(V a, V b, V c) {
  return simd::max(simd::min(a, b), simd::min(simd::max(a, b), c));
}

template <class V>
struct Triple {
  V low;
  V middle;
  V high;
};

/// The medians of 3 × 3 windows, the commonest image filter. With each row's triple sorted, the median of nine is that
/// of the greatest low, the median middle and the least high. Going down the image, a triple serves three windows, and
/// two windows share what their two common rows give.
template <class T>
[[gnu::noinline]] void median_of_nine(const T* in, const Offset* offsets, T* out, Offset length) {
  using Vec = simd::Vec<T>;
  // This many rows stay in the first-level cache while they are crossed.
  constexpr Offset kBandRows = 16;
  const Offset near = offsets[1];
  const Offset pitch = offsets[3];
  const auto sorted_at = [near](const T* cell) __attribute__((always_inline)) {
    Triple<Vec> triple{simd::load(cell), simd::load(cell + near), simd::load(cell + 2 * near)};
    order(triple.low, triple.middle);
    order(triple.middle, triple.high);
    order(triple.low, triple.middle);
    return triple;
  };
  const Offset paired = pitch < 2 * simd::kLanes<T> ? 0 : length - length % (2 * pitch);
  for (Offset band = 0; band < paired; band += kBandRows * pitch) {
    const Offset band_end = std::min(band + kBandRows * pitch, paired);
    for (Offset top = band; top < band + pitch; top += simd::kLanes<T>) {
      Triple<Vec> above = sorted_at(in + top);
      Triple<Vec> upper = sorted_at(in + top + pitch);
      for (Offset at = top; at < band_end; at += 2 * pitch) {
        const Triple<Vec> lower = sorted_at(in + at + 2 * pitch);
        const Vec low = simd::max(upper.low, lower.low);
        const Vec high = simd::min(upper.high, lower.high);
        const Vec least_middle = simd::min(upper.middle, lower.middle);
        const Vec greatest_middle = simd::max(upper.middle, lower.middle);
        const auto median_with = [&](const Triple<Vec>& third) __attribute__((always_inline)) {
          const Vec middle = simd::max(least_middle, simd::min(greatest_middle, third.middle));
          return median_of(simd::max(low, third.low), middle, simd::min(high, third.high));
        };
        simd::store(out + at, median_with(above));
        above = lower;
        upper = sorted_at(in + at + 3 * pitch);
        simd::store(out + at + pitch, median_with(upper));
      }
    }
  }
  median_in_registers<T, 9>(in + paired, offsets, out + paired, length - paired);
}

/// The kernel for the medians of windows of this many cells, where there is one.
template <class T>
MedianKernel<T> median_kernel(Offset cells, bool has_footprint) {
  switch (cells) {
    case 3: return median_in_registers<T, 3>;
    case 5: return median_in_registers<T, 5>;
    case 7: return median_in_registers<T, 7>;
    case 9: return has_footprint ? median_in_registers<T, 9> : median_of_nine<T>;
    case 25:
      // For 5 × 5 filters on images, which are seldom float64.
      if constexpr (sizeof(T) < sizeof(double)) return median_in_registers<T, 25>;
      return nullptr;
    default: return nullptr;
  }
}

}  // namespace ndwindow
