// Sixteen cumulative counts, in which finding a rank is one comparison of all sixteen and no branch.
#pragma once

#include <array>
#include <bit>

#include "array/dims.hpp"
#include "simd.hpp"

namespace ndwindow {

inline constexpr int kBinBits = 4;
inline constexpr int kBins = 1 << kBinBits;

/// Lane b counts the values in the bins before b. `Count` is uint8_t, uint16_t or int32_t, and holds the total.
template <class Count>
struct Bins {
  static constexpr size_t kVectors = sizeof(Count);
  simd::Vec<Count> vectors[kVectors];

  /// The counts of one value in `bin`.
  [[gnu::always_inline]] static Bins of_one(uint32_t bin) {
    static constexpr auto kSteps = [] {
      std::array<Count, 2 * kBins> steps{};
      std::fill(steps.begin() + kBins, steps.end(), 1);
      return steps;
    }();
    Bins one;
    const Count* lanes = kSteps.data() + (kBins - 1 - bin);
    simd::unroll<kVectors>([&](size_t v) { one.vectors[v] = simd::load(lanes + v * simd::kLanes<Count>); });
    return one;
  }

  [[gnu::always_inline]] void operator+=(const Bins& other) {
    simd::unroll<kVectors>([&](size_t v) { vectors[v] += other.vectors[v]; });
  }
  [[gnu::always_inline]] void operator-=(const Bins& other) {
    simd::unroll<kVectors>([&](size_t v) { vectors[v] -= other.vectors[v]; });
  }

  [[gnu::always_inline]] Offset before(uint32_t bin) const {
    return simd::load_as<Count>(reinterpret_cast<const std::byte*>(vectors) + bin * sizeof(Count));
  }

  /// The bin that holds the value with `rank` others before it.
  [[gnu::always_inline]] uint32_t bin_of(Offset rank) const {
    const auto limit = simd::splat(static_cast<Count>(rank));
    const uint32_t reached = [&]<size_t... kVector>(std::index_sequence<kVector...>) {
      return simd::top_bits((vectors[kVector] <= limit)...);
    }(std::make_index_sequence<kVectors>());
    return static_cast<uint32_t>(std::popcount(reached)) - 1;
  }
};

}  // namespace ndwindow
