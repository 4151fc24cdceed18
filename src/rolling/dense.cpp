// Sum, mean, variance, min and max of tiles in which no cell has to be skipped.
#include <cmath>

#include "rolling/kernels.hpp"
#include "rolling/monoids.hpp"
#include "rolling/slide.hpp"

namespace ndwindow {
namespace {

// Ways to combine two vectors. Where taking a cell twice changes nothing, partial results may overlap.
struct Add {
  static constexpr bool kMayOverlap = false;
  static auto combine(auto a, auto b) { return a + b; }
};
struct Max {
  static constexpr bool kMayOverlap = true;
  static auto combine(auto a, auto b) { return simd::max(a, b); }
};
struct Min {
  static constexpr bool kMayOverlap = true;
  static auto combine(auto a, auto b) { return simd::min(a, b); }
};

/// The Op of a plain combination, on kVectors vectors at once so that a scan is not bound by one chain's latency.
template <class T, class How, size_t kVectors>
struct PlainOp {
  using Value = T;
  struct State {
    simd::Vec<T> part[kVectors];
  };
  static constexpr Offset kLanes = kVectors * simd::kLanes<T>;
  /// Only sums of float64 are divided. A division, unlike a reciprocal, keeps the mean of whole numbers exact.
  T divisor = 1;

  static State lift(const T* cell) {
    State state;
    simd::unroll<kVectors>([&](Offset k) { state.part[k] = simd::load(cell + k * simd::kLanes<T>); });
    return state;
  }
  static State merge(State a, State b) {
    simd::unroll<kVectors>([&](Offset k) { a.part[k] = How::combine(a.part[k], b.part[k]); });
    return a;
  }
  void finish(T* result, State window) const {
    if constexpr (std::is_same_v<How, Add> && std::is_same_v<T, double>) {
      if (divisor != 1) simd::unroll<kVectors>([&](Offset k) { window.part[k] /= divisor; });
    }
    simd::unroll<kVectors>([&](Offset k) { simd::store(result + k * simd::kLanes<T>, window.part[k]); });
  }
};

constexpr int kMaxTaps = 48;

/// out[k] = the combination of taps[j][k] over j.
template <class Op>
[[gnu::noinline]] void combine_taps(Op op, const typename Op::Value* const* taps, int tap_count,
                                    typename Op::Value* out, Offset count) {
  for (Offset k = 0; k < count; k += Op::kLanes) {
    auto state = Op::lift(taps[0] + k);
    for (int j = 1; j < tap_count; ++j) state = Op::merge(state, Op::lift(taps[j] + k));
    op.finish(out + k, state);
  }
}

/// A short window as shifted loads in two levels: `group` cells at a time, and then the groups and what is left.
struct TapPlan {
  Offset group = 1;
  Offset loads;

  TapPlan(Offset size, bool may_overlap) : loads(size) {
    constexpr Offset kCostOfLevel = 2;
    for (Offset candidate = 2; candidate < std::min<Offset>(size, kMaxTaps / 2); ++candidate) {
      const Offset rest = may_overlap ? std::min<Offset>(size % candidate, 1) : size % candidate;
      const Offset cost = candidate + size / candidate + rest + kCostOfLevel;
      if (cost >= loads) continue;
      loads = cost;
      group = candidate;
    }
  }
};

template <class T, class How>
void slide_by_taps(Workspace& space, T divisor, const T* in, T* out, Pass pass, Offset group) {
  using Op = PlainOp<T, How, 4>;
  const T* taps[kMaxTaps];
  const T* groups = in;
  if (group > 1) {
    const Offset count = (pass.rows + pass.size - group) * pass.pitch;
    T* partial = space.scratch[0].get<T>(space.context, count);
    if (partial == nullptr) return;
    for (Offset j = 0; j < group; ++j) taps[j] = in + j * pass.pitch;
    combine_taps(Op{}, taps, static_cast<int>(group), partial, count);
    groups = partial;
  }
  int tap_count = 0;
  Offset cell = 0;
  for (; cell + group <= pass.size; cell += group) taps[tap_count++] = groups + cell * pass.pitch;
  if (How::kMayOverlap && cell < pass.size) {
    taps[tap_count++] = groups + (pass.size - group) * pass.pitch;
  } else {
    for (; cell < pass.size; ++cell) taps[tap_count++] = in + cell * pass.pitch;
  }
  combine_taps(Op{divisor}, taps, tap_count, out, pass.results());
}

template <class T, class How>
Values slide_plain(Workspace& space, const Grid& grid, T divisor, void* tile) {
  using Op = PlainOp<T, How, sizeof(T) == 8 ? 2 : 1>;
  const PerAxis<Pass> passes = passes_of(grid);
  for (int i = 0; i < passes.size(); ++i) {
    const Pass pass = passes[i];
    const auto* in = static_cast<const T*>(tile);
    T* out = space.next<T>(pass.results());
    if (out == nullptr) return {};
    const T last_divisor = i + 1 == passes.size() ? divisor : T{1};
    // A scan costs about as much as this many loads, and more where its rows must first be made wide.
    const Offset narrow_cost = sizeof(T) == 1 ? kMaxTaps : 16;
    const Offset scan_cost = pass.pitch < Op::kLanes ? narrow_cost : 9;
    const TapPlan plan(pass.size, How::kMayOverlap);
    if (plan.loads <= scan_cost) {
      slide_by_taps<T, How>(space, last_divisor, in, out, pass, plan.group);
    } else {
      slide(space, Op{last_divisor}, in, out, pass);
    }
    tile = out;
  }
  return {tile, dtype_of<T>()};
}

template <class T>
Values slide_extreme(Workspace& space, const Grid& grid, bool is_max, void* tile) {
  return is_max ? slide_plain<T, Max>(space, grid, 1, tile) : slide_plain<T, Min>(space, grid, 1, tile);
}

/// MomentsOp with one pivot for both scans: the cell that all windows of a block share.
template <bool kTakesRoot>
struct AnchoredMomentsOp {
  using Value = double;
  struct State {
    simd::F64 sum, squares;
  };
  static constexpr Offset kLanes = simd::kLanes<double>;
  simd::F64 count;
  simd::F64 factor;  ///< n · (n − ddof). Under a root, its reciprocal: a division there would double the cost.
  simd::F64 pivot{};

  void anchor(const double* cell) { pivot = simd::load(cell); }
  State lift(const double* cell) const {
    const simd::F64 distance = simd::load(cell) - pivot;
    return {distance, distance * distance};
  }
  static State merge(State a, State b) { return {a.sum + b.sum, a.squares + b.squares}; }
  void finish(double* result, State window) const {
    const simd::F64 spread = scaled_spread(count, window.sum, window.squares);
    simd::store(result, kTakesRoot ? simd::sqrt(spread * factor) : spread / factor);
  }
};

}  // namespace

Values dense_sum(Workspace& space, const Grid& grid, double divisor, Values tile) {
  if (tile.dtype == DType::kFloat64) return slide_plain<double, Add>(space, grid, divisor, tile.data);
  const Values sums = slide_plain<float, Add>(space, grid, 1, tile.data);
  if (divisor == 1 || sums.data == nullptr) return sums;
  const Offset count = passes_of(grid).back().results();
  auto* means = space.next<double>(count);
  for (Offset k = 0; k < count && means != nullptr; k += simd::kLanes<double>) {
    simd::store(means + k, simd::load_promoted(static_cast<const float*>(sums.data) + k) / divisor);
  }
  return {means, DType::kFloat64};
}

Values dense_extreme(Workspace& space, const Grid& grid, bool is_max, Values tile) {
  if (tile.dtype == DType::kUint8) return slide_extreme<uint8_t>(space, grid, is_max, tile.data);
  if (tile.dtype == DType::kFloat32) return slide_extreme<float>(space, grid, is_max, tile.data);
  return slide_extreme<double>(space, grid, is_max, tile.data);
}

bool has_dense_variance(const Grid& grid) {
  // With an outlier as the pivot the relative error is at most size² · 2^-53, which must stay below size · 1e-12.
  constexpr Index kLongestWindow = 4096;
  return grid.window_cells() <= kLongestWindow && passes_of(grid).size() == 1;
}

Values dense_variance(Workspace& space, const Grid& grid, const Statistic& statistic, Values tile) {
  const Pass pass = passes_of(grid)[0];
  const auto* in = static_cast<const double*>(tile.data);
  auto* out = space.next<double>(pass.results());
  if (out == nullptr) return {};
  const auto count = static_cast<double>(pass.size);
  const double divisor = count > statistic.ddof ? count * (count - statistic.ddof) : kNaN;
  if (statistic.reducer == Reducer::kStd) {
    slide(space, AnchoredMomentsOp<true>{simd::splat(count), simd::splat(1 / divisor)}, in, out, pass);
  } else {
    slide(space, AnchoredMomentsOp<false>{simd::splat(count), simd::splat(divisor)}, in, out, pass);
  }
  return {out, DType::kFloat64};
}

bool may_have_flat_window(const Grid& grid, const double* tile) {
  // Along its longest axis, a flat window holds a run of `run` equal cells from a row that is a multiple of `spacing`.
  const Index axis = std::max_element(grid.size.begin(), grid.size.end()) - grid.size.begin();
  const auto size = static_cast<Offset>(grid.size[axis]);
  const auto pitch = static_cast<Offset>(grid.strides[axis]);
  const Offset run = std::max<Offset>(size / 2, 2);
  const Offset spacing = size - run + 1;
  const auto end = static_cast<Offset>(grid.tile_cells()) - (run - 1) * pitch;
  for (Offset row = 0; row < end && size > 1; row += spacing * pitch) {
    for (const double* first = tile + row; first < tile + row + pitch; ++first) {
      Offset equal = 1;
      while (equal < run && first[equal * pitch] == *first) ++equal;
      if (equal == run) return true;
    }
  }
  return false;
}

}  // namespace ndwindow
