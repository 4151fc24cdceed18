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

/// Fills planes that lie `plane_pitch` apart, or with kMedianOnly gives just the middle one: the compiler drops what
/// that does not depend on.
template <class T, size_t kCells, bool kMedianOnly = false>
void sort_in_registers(const T* in, const Offset* offsets, T* out, Offset length, Offset plane_pitch) {
  static constexpr Network<160> kNetwork(kCells, std::bit_ceil(kCells));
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
      simd::unroll<kCells>([&](Offset j) { simd::store(out + j * plane_pitch, cells[j]); });
    }
  }
}

template <class T>
using RegisterSort = void (*)(const T*, const Offset*, T*, Offset, Offset);

template <class T>
constexpr auto kRegisterSorts = []<size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array<RegisterSort<T>, sizeof...(kIndex)>{sort_in_registers<T, kIndex + 1>...};
}(std::make_index_sequence<kRegisterCells>());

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
[[gnu::noinline]] void median_of_nine(const T* in, const Offset* offsets, T* out, Offset length,
                                      Offset /*plane_pitch*/) {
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
  sort_in_registers<T, 9, true>(in + paired, offsets, out + paired, length - paired, 0);
}

/// The kernel for the medians of windows of this many cells, where there is one.
template <class T>
RegisterSort<T> median_kernel(Offset cells, bool has_footprint) {
  switch (cells) {
    case 3: return sort_in_registers<T, 3, true>;
    case 5: return sort_in_registers<T, 5, true>;
    case 7: return sort_in_registers<T, 7, true>;
    case 9: return has_footprint ? sort_in_registers<T, 9, true> : median_of_nine<T>;
    case 25: return sort_in_registers<T, 25, true>;
    default: return nullptr;
  }
}

}  // namespace ndwindow
