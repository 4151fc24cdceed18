// Statistics of short windows that are already sorted, one window to a lane: plane r holds the r-th least value of
// each.
#pragma once

#include "rolling/order/mad.hpp"
#include "rolling/order/quantile.hpp"
#include "simd.hpp"

namespace ndwindow {

inline constexpr Offset kPlaneBytes = 256;
/// How many windows are sorted at a time, and so the distance between planes.
template <class T>
inline constexpr Offset kChunk = kPlaneBytes / sizeof(T);

/// `interpolate`, lane by lane.
[[gnu::always_inline]] inline simd::F64 interpolate(simd::F64 low, simd::F64 high, double fraction) {
  const simd::F64 gap = high - low;
  const simd::F64 near = fraction < 0.5 ? low + gap * fraction : high - gap * (1 - fraction);
  return simd::select(gap < simd::splat(kInfinity), near, low * (1 - fraction) + high * fraction);
}

/// The modes of a vector of windows of `cells` values. NaN may follow them, and is passed over. A zero has no sign.
template <class T>
simd::Vec<T> modes_of(const T* planes, Offset cells) {
  using Vec = simd::Vec<T>;
  Vec previous = simd::load(planes);
  Vec mode = previous;
  Vec repeats{};
  Vec most{};
  for (Offset rank = 1; rank < cells; ++rank) {
    const Vec value = simd::load(planes + rank * kChunk<T>);
    repeats = simd::keep(value == previous, repeats + simd::splat(T{1}));
    mode = simd::select(repeats <= most, mode, value);
    most = simd::max(most, repeats);
    previous = value;
  }
  return mode + Vec{};
}

/// The median distances of two windows of `count` values each, times `scale`. mad.hpp has the reasoning.
[[gnu::noinline]] inline simd::F64 scaled_mads_of(const double* planes, Offset count, double scale) {
  using simd::F64;
  const auto at = [&](Offset rank) { return simd::load(planes + rank * kChunk<double>) * scale; };
  const Offset middle = (count - 1) / 2;
  const F64 median = count % 2 == 0 ? interpolate(at(middle), at(middle + 1), 0.5) : at(middle);
  F64 reaches[2];
  for (Offset span = middle; span <= count / 2; ++span) {
    F64 least = simd::splat(kInfinity);
    for (Offset first = 0; first + span < count; ++first) {
      // The NaN between equal infinities leaves the 0.
      least = simd::min(least, simd::max(simd::max(F64{}, median - at(first)), at(first + span) - median));
    }
    reaches[span - middle] = least;
  }
  if (count % 2 != 0) return reaches[0];
  return simd::select(simd::is_number(median), interpolate(reaches[0], reaches[1], 0.5), median);
}

inline simd::F64 mads_of(const double* planes, Offset count) {
  const simd::F64 mads = scaled_mads_of(planes, count, 1);
  const auto overflowed = mads == simd::splat(kInfinity);
  if (!simd::any(overflowed)) return mads;
  return simd::select(overflowed, scaled_mads_of(planes, count, kMadRescale) / kMadRescale, mads);
}

}  // namespace ndwindow
