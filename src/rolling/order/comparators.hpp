// Comparison networks: Batcher's merge exchange (Knuth, TAOCP volume 3, algorithm 5.2.2M).
#pragma once

#include <array>

#include "rolling/order/kernels.hpp"
#include "simd.hpp"

namespace ndwindow {

struct Comparator {
  uint8_t low;
  uint8_t high;
};

template <size_t kCapacity>
struct Network {
  std::array<Comparator, kCapacity> comparators{};
  size_t count = 0;

  /// Sorts `size` cells, of which those that lie `sorted_gap` apart are in order already. That is a power of two.
  constexpr explicit Network(int size, int sorted_gap) {
    for (int p = sorted_gap / 2; p > 0; p /= 2) {
      const int top = 1 << (31 - __builtin_clz(size - 1));
      for (int q = top, r = 0, distance = p; distance > 0; distance = q - p, q /= 2, r = p) {
        for (int i = 0; i + distance < size; ++i) {
          if ((i & p) == r) comparators[count++] = {static_cast<uint8_t>(i), static_cast<uint8_t>(i + distance)};
        }
      }
    }
  }

  /// Drops the comparators that the ranks from `first` to `last` do not depend on.
  void keep_only(Offset first, Offset last) {
    bool needed[kMaxNetworkCells] = {};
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

}  // namespace ndwindow
