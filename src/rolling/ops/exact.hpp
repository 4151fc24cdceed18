// Sum, min, max, first and last of integers that float64 cannot hold, in 128 bits.
#pragma once

#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// A stretch of integers: their result times 2^32, plus how many they are. So a missing cell is 0. It is aligned as
/// malloc aligns in WebAssembly.
typedef __int128 Wide __attribute__((aligned(8)));  // NOLINT(modernize-use-using): GCC drops it from an alias.

inline constexpr int kWideCountBits = 32;

/// One cell, from the bits of an int64 or a uint64.
inline Wide wide_cell(uint64_t bits, DType dtype) {
  const Wide value = dtype == DType::kUint64 ? Wide{bits} : Wide{static_cast<int64_t>(bits)};
  return value * (Wide{1} << kWideCountBits) + 1;
}
inline uint32_t count_in(Wide stretch) { return static_cast<uint32_t>(stretch); }

/// A WindowOp whose cells and results are states, so it serves several axes as it is.
struct ExactOp {
  using Value = Wide;
  struct State {
    Wide value;
  };
  static constexpr Offset kLanes = 1;
  Reducer reducer;

  static State lift(const Wide* cell) { return {*cell}; }
  State merge(State a, State b) const;
  static void finish(Wide* result, State window) { *result = window.value; }
};

/// Whether a statistic over windows of this many cells has to take this path to be exact.
bool needs_exact(const Statistic& statistic, DType from, DType to, Index cells);

/// int64 or uint64, whichever holds every value of this integer dtype.
inline DType exact_dtype(DType dtype) { return dtype == DType::kUint64 ? dtype : DType::kInt64; }

/// Writes results. One of too few values becomes `empty`, or else is a failure. `results` is used up.
void write_exact(Context& context, const Array& out, Wide* results, const Statistic& statistic);

}  // namespace ndwindow
