// Seeded random bits: SplitMix64 (Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators", 2014).
#pragma once

#include <cstdint>

namespace ndwindow {

class Generator {
 public:
  /// The seed is mixed first, so that no two small seeds give shifted copies of one sequence.
  explicit Generator(uint64_t seed) : state_(mix(seed)) {}

  uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15U); }
  /// Uniform on [0, 1), in steps of 2^-53.
  double uniform() { return static_cast<double>(static_cast<int64_t>(next() >> 11)) * 0x1p-53; }

  /// A bijection in which every bit of the result depends on every bit of the value.
  static uint64_t mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
  }

 private:
  uint64_t state_;
};

}  // namespace ndwindow
