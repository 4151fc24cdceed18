// A shuffle that needs no memory: a Feistel network with cycle walking (Black and Rogaway, "Ciphers with Arbitrary
// Finite Domains", 2002). Users repeat training runs with it, so the order for a given seed must never change.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "array/dims.hpp"
#include "numeric/generator.hpp"
#include "simd.hpp"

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
    assert(static_cast<uint64_t>(position) < count_);
    uint32_t low = low_of(position);
    uint32_t high = high_of(position);
    do encipher(low, high);
    while (joined(low, high) >= count_);
    return static_cast<Index>(joined(low, high));
  }

  /// The most positions that `apply` takes.
  static constexpr Offset kBlock = 256;

  /// Replaces each position by where it goes. The walks advance together, so that none waits for another or a branch.
  void apply(Index* positions, Offset count) const {
    assert(count <= kBlock);
    Offset walking[kBlock];
    uint32_t lows[kBlock] = {};
    uint32_t highs[kBlock] = {};
    for (Offset i = 0; i < count; ++i) {
      walking[i] = i;
      lows[i] = low_of(positions[i]);
      highs[i] = high_of(positions[i]);
    }
    while (count > 0) {
      for (Offset i = 0; i < count; i += simd::kLanes<uint32_t>) {
        auto low = simd::load(lows + i);
        auto high = simd::load(highs + i);
        encipher(low, high);
        simd::store(lows + i, low);
        simd::store(highs + i, high);
      }
      Offset left = 0;
      for (Offset i = 0; i < count; ++i) {
        const Offset at = walking[left] = walking[i];
        const uint64_t value = joined(lows[left] = lows[i], highs[left] = highs[i]);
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

  uint32_t low_of(Index position) const { return static_cast<uint32_t>(position) & low_mask_; }
  uint32_t high_of(Index position) const { return static_cast<uint32_t>(position >> low_bits_); }
  uint64_t joined(uint32_t low, uint32_t high) const { return uint64_t{high} << low_bits_ | low; }

  template <class Bits>
  static Bits scramble(Bits value) {
    value *= 0x9e3779b1U;
    value = (value ^ (value >> 15)) * 0x85ebca6bU;
    return value ^ (value >> 16);
  }

  /// One pass through the network, which may give a value at or above the count. Bits is uint32_t or a vector of it.
  template <class Bits>
  void encipher(Bits& low, Bits& high) const {
    for (int round = 0; round < kRounds; round += 2) {
      high = (high + scramble(low ^ keys_[round])) & high_mask_;
      low = (low + scramble(high ^ keys_[round + 1])) & low_mask_;
    }
  }

  uint64_t count_;
  int low_bits_;
  uint32_t low_mask_;
  uint32_t high_mask_;
  uint32_t keys_[kRounds];
};

}  // namespace ndwindow
