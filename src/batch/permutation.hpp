// A shuffle that needs no memory: a Feistel network with cycle walking (Black and Rogaway, "Ciphers with Arbitrary
// Finite Domains", 2002). Users repeat training runs with it, so the order for a given seed must never change.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <numeric>

#include "array/dims.hpp"
#include "array/generator.hpp"

namespace ndwindow {

class Permutation {
 public:
  Permutation(Index count, uint64_t seed, uint64_t epoch) : count_(static_cast<uint64_t>(count)) {
    const int bits = std::max(static_cast<int>(std::bit_width(count_ > 0 ? count_ - 1 : 0)), kFewestBits);
    low_bits_ = bits / 2;
    low_mask_ = (uint32_t{1} << low_bits_) - 1;
    high_mask_ = (uint32_t{1} << (bits - low_bits_)) - 1;
    Generator generator(Generator(seed).next() + epoch);
    for (uint32_t& key : keys_) key = static_cast<uint32_t>(generator.next() >> 32);
  }

  /// Where `position`, which is below the count, goes.
  Index operator()(Index position) const {
    auto value = static_cast<uint64_t>(position);
    assert(value < count_);
    do value = encipher(value);
    while (value >= count_);
    return static_cast<Index>(value);
  }

  /// The most positions that `apply` takes.
  static constexpr Offset kBlock = 256;

  /// Replaces each position by where it goes. The walks advance together, so that none waits for another or a branch.
  void apply(Index* positions, Offset count) const {
    assert(count <= kBlock);
    Offset walking[kBlock];
    std::iota(walking, walking + count, 0);
    while (count > 0) {
      Offset left = 0;
      for (Offset i = 0; i < count; ++i) {
        const Offset at = walking[left] = walking[i];
        const uint64_t value = encipher(static_cast<uint64_t>(positions[at]));
        positions[at] = static_cast<Index>(value);
        left += value >= count_ ? 1 : 0;
      }
      count = left;
    }
  }

 private:
  static constexpr int kRounds = 6;
  /// A network on fewer bits has too few round functions to make every order of a short list equally likely.
  static constexpr int kFewestBits = 8;

  static uint32_t scramble(uint32_t value) {
    value *= 0x9e3779b1U;
    value = (value ^ (value >> 15)) * 0x85ebca6bU;
    return value ^ (value >> 16);
  }

  /// One pass through the network, which may give a value at or above the count.
  uint64_t encipher(uint64_t value) const {
    auto low = static_cast<uint32_t>(value) & low_mask_;
    auto high = static_cast<uint32_t>(value >> low_bits_);
    for (int round = 0; round < kRounds; round += 2) {
      high = (high + scramble(low ^ keys_[round])) & high_mask_;
      low = (low + scramble(high ^ keys_[round + 1])) & low_mask_;
    }
    return uint64_t{high} << low_bits_ | low;
  }

  uint64_t count_;
  int low_bits_;
  uint32_t low_mask_;
  uint32_t high_mask_;
  uint32_t keys_[kRounds];
};

}  // namespace ndwindow
