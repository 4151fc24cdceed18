// Sum, min and max of integers that float64 cannot hold, in 128 bits.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// Aligned as malloc aligns in WebAssembly.
typedef __int128 Wide __attribute__((aligned(8)));  // NOLINT(modernize-use-using): GCC drops it from an alias.

/// Stands in a result for NaN.
inline constexpr Wide kNoResult = Wide{1} << 126;

/// A WindowOp. Nothing is missing in integers; cells outside the array are `neutral`.
struct ExactOp {
  using Value = Wide;
  struct State {
    Wide value;
  };
  static constexpr Offset kLanes = 1;
  Reducer reducer;

  static State lift(const Wide* cell) { return {*cell}; }
  State merge(State a, State b) const {
    if (reducer == Reducer::kSum) return {a.value + b.value};
    return (b.value > a.value) == (reducer == Reducer::kMax) ? b : a;
  }
  static void finish(Wide* result, State window) { *result = window.value; }
};

/// Whether a statistic over windows of this many cells has to take this path to be exact.
bool needs_exact(const Statistic& statistic, DType from, DType to, Index cells);

/// int64 or uint64, whichever holds every value of this integer dtype.
inline DType exact_dtype(DType dtype) { return dtype == DType::kUint64 ? dtype : DType::kInt64; }

/// The value, in `exact_dtype`, that changes no result.
Scalar neutral(Reducer reducer, DType dtype);

/// A tile of `exact_dtype` as the next stage of the workspace; null after a failure.
Wide* widened(Workspace& space, Values tile, Index count);

/// Slides over every windowed axis, and lays the results out as scan/grid.hpp says.
Wide* slide_exact(Workspace& space, const Grid& grid, Reducer reducer, Wide* tile);

/// Writes results, saturating. kNoResult becomes `empty`, or else is a failure. `results` is used up.
void write_exact(Context& context, const Array& out, Wide* results, const std::optional<Scalar>& empty);

}  // namespace ndwindow
