#include "support/choices.hpp"

#include <bit>
#include <cmath>

namespace ndwindow::test {

uint64_t Choices::bits(int bytes) {
  uint64_t value = 0;
  if (is_seeded_) {
    value = state_ += 0x9e3779b97f4a7c15U;
    value = (value ^ value >> 32) * 0xd6e8feb86659fd93U;
    value = (value ^ value >> 32) * 0xd6e8feb86659fd93U;
    return (value ^ value >> 32) >> (64 - 8 * bytes);
  }
  for (int i = 0; i < bytes && !bytes_.empty(); ++i, bytes_.remove_prefix(1)) {
    value |= uint64_t{static_cast<uint8_t>(bytes_[0])} << 8 * i;
  }
  return value;
}

Index Choices::between(Index least, Index most) {
  if (most <= least) return least;
  const auto gap = static_cast<uint64_t>(most - least);
  const int bytes = is_seeded_ ? 8 : (static_cast<int>(std::bit_width(gap)) + 7) / 8;
  return least + static_cast<Index>(bits(bytes) % (gap + 1));
}

Index Choices::skewed(Index least, Index most) {
  if (most <= least) return least;
  const Index digits = between(1, static_cast<Index>(std::bit_width(static_cast<uint64_t>(most - least))));
  return between(least, std::min(most, least + (Index{1} << digits)));
}

double Choices::fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

Dims Choices::permutation(int count) {
  Dims order;
  for (int i = 0; i < count; ++i) {
    order.push(i);
    std::swap(order[i], order[i - between(0, i)]);
  }
  return order;
}

Dims Choices::shape(int rank, Index cells) {
  Dims lengths(rank, 1);
  auto room = static_cast<double>(between(0, 2) == 0 ? skewed(1, cells) : between(1, cells));
  int axes_left = rank;
  for (const Index axis : permutation(rank)) {
    const auto share = static_cast<Index>(std::ceil(std::pow(room, 1.0 / axes_left--)));
    const Index most = std::min(2 * share, static_cast<Index>(room));
    // Axes of up to four are channels, which have fast paths of their own.
    lengths[axis] = axes_left > 0 && one_in(3) ? between(1, std::min<Index>(4, most)) : between(share / 2 + 1, most);
    room = std::max(room / static_cast<double>(lengths[axis]), 1.0);
  }
  if (rank > 0 && one_in(40)) lengths[between(0, rank - 1)] = 0;
  return lengths;
}

}  // namespace ndwindow::test
