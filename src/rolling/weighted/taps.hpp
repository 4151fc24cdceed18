// A weighted sum as one shifted load for each cell.
#pragma once

#include <type_traits>

#include "array/dims.hpp"
#include "simd.hpp"

namespace ndwindow {

template <class T>
struct Taps {
  const Offset* offsets;
  const T* weights;
  Offset count;
  /// So many cells from the front have the weight of the one as far from the back, and are added to it first.
  Offset pairs = 0;
  T divisor = 1;
  /// If the weights add up to 1, one of the cells may be the pivot: distances to it are weighed in place of the values,
  /// so that a window of equal values gives that value exactly.
  Offset pivot = -1;
};

/// The `pairs` of these weights: all of a symmetric filter's, or none.
inline Offset pairs_among(const double* weights, Offset count) {
  for (Offset j = 0; j < count / 2; ++j) {
    if (weights[j] != weights[count - 1 - j]) return 0;
  }
  return count / 2;
}

template <size_t kVectors, bool kHasPivot, class T>
[[gnu::always_inline]] inline void weigh_vectors(const Taps<T>& taps, const T* in, T* out) {
  constexpr Offset kLanes = simd::kLanes<T>;
  const auto pivot = [&](Offset k) {
    return kHasPivot ? simd::load(in + taps.offsets[taps.pivot] + k * kLanes) : simd::Vec<T>{};
  };
  simd::Vec<T> sums[kVectors] = {};
  simd::Vec<T> two_pivots[kVectors];
  simd::unroll<kVectors>([&](Offset k) { two_pivots[k] = pivot(k) * 2; });
  Offset j = 0;
  for (; j < taps.pairs; ++j) {
    const auto weight = simd::splat(taps.weights[j]);
    const T *front = in + taps.offsets[j], *back = in + taps.offsets[taps.count - 1 - j];
    simd::unroll<kVectors>([&](Offset k) {
      sums[k] += weight * (simd::load(front + k * kLanes) + simd::load(back + k * kLanes) - two_pivots[k]);
    });
  }
  for (; j < taps.count - taps.pairs; ++j) {
    if (kHasPivot && j == taps.pivot) continue;
    const auto weight = simd::splat(taps.weights[j]);
    const T* cells = in + taps.offsets[j];
    simd::unroll<kVectors>([&](Offset k) { sums[k] += weight * (simd::load(cells + k * kLanes) - pivot(k)); });
  }
  if (kHasPivot) simd::unroll<kVectors>([&](Offset k) { sums[k] += pivot(k); });
  if (taps.divisor != 1) simd::unroll<kVectors>([&](Offset k) { sums[k] /= taps.divisor; });
  simd::unroll<kVectors>([&](Offset k) { simd::store(out + k * kLanes, sums[k]); });
}

template <bool kHasPivot, class T>
[[gnu::noinline]] void weigh_cells(Taps<T> taps, const T* in, T* out, Offset length) {
  // Each total has two loads in flight beside it.
  constexpr Offset kVectors = simd::kMostTotals * 2 / 3;
  constexpr Offset kStep = kVectors * simd::kLanes<T>;
  const T* const end = in + length;
  for (; end - in >= kStep; in += kStep, out += kStep) weigh_vectors<kVectors, kHasPivot>(taps, in, out);
  for (; in < end; in += simd::kLanes<T>, out += simd::kLanes<T>) weigh_vectors<1, kHasPivot>(taps, in, out);
}

/// Σw·v / divisor for each of `length` adjacent windows. NaN spreads to its windows. Only float32 has a pivot, which
/// must not be infinite.
template <class T>
void weigh_line(const Taps<T>& taps, const T* in, T* out, Offset length) {
  if (taps.pivot < 0) return weigh_cells<false>(taps, in, out, length);
  weigh_cells<std::is_same_v<T, float>>(taps, in, out, length);
}

}  // namespace ndwindow
