// A weighted sum as one shifted load for each cell.
#pragma once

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
};

/// The `pairs` of these weights: all of a symmetric filter's, or none.
inline Offset pairs_among(const double* weights, Offset count) {
  for (Offset j = 0; j < count / 2; ++j) {
    if (weights[j] != weights[count - 1 - j]) return 0;
  }
  return count / 2;
}

template <size_t kVectors, class T>
[[gnu::always_inline]] inline void weigh_vectors(const Taps<T>& taps, const T* in, T* out) {
  constexpr Offset kLanes = simd::kLanes<T>;
  simd::Vec<T> sums[kVectors] = {};
  Offset j = 0;
  for (; j < taps.pairs; ++j) {
    const auto weight = simd::splat(taps.weights[j]);
    const T *front = in + taps.offsets[j], *back = in + taps.offsets[taps.count - 1 - j];
    simd::unroll<kVectors>(
        [&](Offset k) { sums[k] += weight * (simd::load(front + k * kLanes) + simd::load(back + k * kLanes)); });
  }
  for (; j < taps.count - taps.pairs; ++j) {
    const auto weight = simd::splat(taps.weights[j]);
    const T* cells = in + taps.offsets[j];
    simd::unroll<kVectors>([&](Offset k) { sums[k] += weight * simd::load(cells + k * kLanes); });
  }
  if (taps.divisor != 1) simd::unroll<kVectors>([&](Offset k) { sums[k] /= taps.divisor; });
  simd::unroll<kVectors>([&](Offset k) { simd::store(out + k * kLanes, sums[k]); });
}

/// Σw·v / divisor for each of `length` adjacent windows. NaN spreads to its windows.
template <class T>
[[gnu::noinline]] void weigh_line(Taps<T> taps, const T* in, T* out, Offset length) {
  // Each total has two loads in flight beside it.
  constexpr Offset kVectors = simd::kMostTotals * 2 / 3;
  constexpr Offset kStep = kVectors * simd::kLanes<T>;
  const T* const end = in + length;
  for (; end - in >= kStep; in += kStep, out += kStep) weigh_vectors<kVectors>(taps, in, out);
  for (; in < end; in += simd::kLanes<T>, out += simd::kLanes<T>) weigh_vectors<1>(taps, in, out);
}

}  // namespace ndwindow
