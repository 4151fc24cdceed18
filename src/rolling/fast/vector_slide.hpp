// Sliding a sum, minimum or maximum, which take one instruction a vector, by the cheapest of three means: shifted
// loads, the block scan, or shifted loads that join narrow rows followed by that scan.
#pragma once

#include <cmath>

#include "rolling/scan/block_scan.hpp"
#include "rolling/scan/offsets.hpp"
#include "simd.hpp"

namespace ndwindow::vectors {

// Ways to combine two vectors. Where taking a cell twice changes nothing, partial results may overlap.
struct Add {
  static constexpr bool kMayOverlap = false;
  static constexpr double kNeutral = -0.0;
  static auto combine(auto a, auto b) { return a + b; }
};
struct Max {
  static constexpr bool kMayOverlap = true;
  static constexpr double kNeutral = -kInfinity;
  static auto combine(auto a, auto b) { return simd::max(a, b); }
};
struct Min {
  static constexpr bool kMayOverlap = true;
  static constexpr double kNeutral = kInfinity;
  static auto combine(auto a, auto b) { return simd::min(a, b); }
};

/// The Op of a combination, on kVectors vectors at once so that a scan is not bound by one chain's latency.
template <class T, class How, size_t kVectors>
struct Op {
  using Value = T;
  struct State {
    simd::Vec<T> part[kVectors];
  };
  static constexpr Offset kLanes = kVectors * simd::kLanes<T>;
  /// Only sums are divided. A division, unlike a reciprocal, keeps the mean of whole numbers exact.
  T divisor = 1;

  [[gnu::always_inline]] static State lift(const T* cell) {
    State state;
    simd::unroll<kVectors>([&](Offset k) { state.part[k] = simd::load(cell + k * simd::kLanes<T>); });
    return state;
  }
  [[gnu::always_inline]] static State merge(State a, State b) {
    simd::unroll<kVectors>([&](Offset k) { a.part[k] = How::combine(a.part[k], b.part[k]); });
    return a;
  }
  [[gnu::always_inline]] void finish(T* result, State window) const {
    if constexpr (std::is_same_v<How, Add>) {
      if (divisor != 1) simd::unroll<kVectors>([&](Offset k) { window.part[k] /= divisor; });
    }
    simd::unroll<kVectors>([&](Offset k) { simd::store(result + k * simd::kLanes<T>, window.part[k]); });
  }
};

inline constexpr int kMaxTaps = 64;

/// A short window as shifted loads in two levels: `group` cells at a time, and then the groups and what is left.
struct TapPlan {
  Offset group = 1;
  Offset cost;  ///< In loads for each vector of results, as all costs here are.

  TapPlan(Offset size, bool may_overlap);
};

/// How to run one pass.
struct Plan {
  enum class Means : uint8_t { kTaps, kLine, kScan };
  Means means = Means::kTaps;
  Offset joined = 1;  ///< For kScan: how many rows it takes as one.

  /// `lanes` and `vectors` are those of the scan's Op.
  Plan(Pass pass, bool may_overlap, Offset lanes, Offset vectors, bool has_line);
};

/// out[k] = the combination of taps[j][k] over j.
template <class T, class How>
[[gnu::noinline]] void combine_taps(T divisor, const T* const* taps, int tap_count, T* out, Offset count) {
  const Op<T, How, simd::kMostTotals> op{divisor};
  for (Offset k = 0; k < count; k += op.kLanes) {
    auto state = op.lift(taps[0] + k);
    for (int j = 1; j < tap_count; ++j) state = op.merge(state, op.lift(taps[j] + k));
    op.finish(out + k, state);
  }
}

template <class T, class How>
[[gnu::noinline]] void slide_by_taps(Workspace& space, T divisor, const T* in, T* out, Pass pass) {
  const Offset group = TapPlan(pass.size, How::kMayOverlap).group;
  const T* taps[kMaxTaps];
  const T* groups = in;
  if (group > 1) {
    const Offset count = (pass.rows + pass.size - group) * pass.pitch;
    T* partial = space.partials.get<T>(space.context, count);
    if (partial == nullptr) return;
    for (Offset j = 0; j < group; ++j) taps[j] = in + j * pass.pitch;
    combine_taps<T, How>(1, taps, static_cast<int>(group), partial, count);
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
  combine_taps<T, How>(divisor, taps, tap_count, out, pass.results());
}

/// `total` is the sum of all of a tile's sums, so it is finite only if each of them is.
inline Finding finding_of(simd::F64 total) {
  return std::isfinite(total[0] + total[1]) ? Finding::kFiniteSums : Finding::kNone;
}

/// The block scan of one series of float64. A step takes in a pair of cells, so the lanes hold neighbouring windows;
/// and each block is scanned forwards and backwards at once, so that neither chain waits for itself.
template <class How>
[[gnu::noinline]] Finding slide_line(Workspace& space, double divisor, const double* in, double* out, Pass pass) {
  using simd::F64;
  const Offset block = pass.size / 2 * 2;
  auto* suffixes = space.suffixes.get<double>(space.context, Index{2} * block);
  if (suffixes == nullptr) return Finding::kNone;
  double* upcoming = suffixes + block;
  const auto with_pair = [](F64 state, const double* cell) __attribute__((always_inline)) {
    return How::combine(state, How::combine(simd::load(cell), simd::load(cell + 1)));
  };
  F64 all_sums{};
  F64 suffix = simd::splat(How::kNeutral);
  for (Offset at = block - 2; at >= 0; at -= 2) simd::store(suffixes + at, suffix = with_pair(suffix, in + at));
  for (Offset left = pass.rows;; left -= block, out += block, std::swap(suffixes, upcoming)) {
    in += block;
    const Offset odd = pass.size - block;
    F64 prefix = odd == 1 ? simd::load(in) : simd::splat(How::kNeutral);
    // Gives the windows of so many steps from `at` on.
    const auto forwards = [&]<size_t kSteps>(Offset at) __attribute__((always_inline)) {
      const double *stored = suffixes + at, *cells = in + odd + at;
      typename Op<double, How, kSteps>::State windows;
      simd::unroll<kSteps>([&](Offset k) {
        windows.part[k] = How::combine(simd::load(stored + 2 * k), prefix);
        if constexpr (std::is_same_v<How, Add>) all_sums += windows.part[k];
        prefix = with_pair(prefix, cells + 2 * k);
      });
      Op<double, How, kSteps>{divisor}.finish(out + at, windows);
    };
    if (left <= block) {
      for (Offset at = 0; at < left; at += 2) forwards.template operator()<1>(at);
      return std::is_same_v<How, Add> ? finding_of(all_sums) : Finding::kNone;
    }
    suffix = simd::splat(How::kNeutral);
    const auto both_ways = [&]<size_t kSteps>(Offset at) __attribute__((always_inline)) {
      forwards.template operator()<kSteps>(at);
      const Offset back = block - at - 2 * static_cast<Offset>(kSteps);
      const double* cells = in + back;
      double* stored = upcoming + back;
      simd::unroll<kSteps>([&](Offset k) {
        const Offset pair = 2 * (static_cast<Offset>(kSteps) - 1 - k);
        simd::store(stored + pair, suffix = with_pair(suffix, cells + pair));
      });
    };
    // Caches do not foresee short backward scans, so the block after this one is fetched by a forward one.
    const volatile double* later = left > 2 * block ? in + block : in;
    constexpr Offset kStepsPerLine = 4;
    Offset at = 0;
    for (; at + 2 * kStepsPerLine <= block; at += 2 * kStepsPerLine) {
      static_cast<void>(later[at]);
      both_ways.template operator()<kStepsPerLine>(at);
    }
    for (; at < block; at += 2) both_ways.template operator()<1>(at);
  }
}

template <class T, class How>
using ScanOp = Op<T, How, sizeof(T) == 1 ? 1 : sizeof(T) / 2>;

/// Scans with `joined` rows as one, after shifted loads have combined each row with those that follow it.
template <class T, class How>
void scan_joined(Workspace& space, T divisor, const T* in, T* out, Pass pass, Offset joined) {
  const Offset size = pass.size / joined;
  const Offset rest = pass.size % joined;
  const T* groups = in;
  if (joined > 1) {
    const Pass joining{pass.rows + (size - 1) * joined, pass.pitch, How::kMayOverlap ? joined + rest : joined};
    T* partial = space.joined_rows.get<T>(space.context, joining.results() + Stages::kSpare);
    if (partial == nullptr) return;
    slide_by_taps<T, How>(space, 1, in, partial, joining);
    groups = partial;
  }
  const bool is_whole = How::kMayOverlap || rest == 0;
  const Pass wide{(pass.rows + joined - 1) / joined, joined * pass.pitch, size};
  scan_blocks(space, ScanOp<T, How>{is_whole ? divisor : T{1}}, groups, out, wide);
  if (is_whole || !space.context.ok()) return;
  const T* taps[kMaxTaps] = {out};
  for (Offset j = 1; j <= rest; ++j) taps[j] = in + (pass.size - j) * pass.pitch;
  combine_taps<T, How>(divisor, taps, static_cast<int>(rest + 1), out, pass.results());
}

/// Sets `flags` to 1 for each value and 0 for each NaN, and puts `neutral` in place of the NaN.
template <class T>
void flag_values(T* values, Offset count, T neutral, T* flags) {
  for (Offset k = 0; k < count; k += 2 * simd::kLanes<T>) {
    simd::unroll<2>([&](Offset v) {
      const Offset at = k + v * simd::kLanes<T>;
      const auto value = simd::load(values + at);
      simd::store(flags + at, simd::keep(simd::is_number(value), simd::splat(T{1})));
      simd::store(values + at, simd::select(simd::is_number(value), value, simd::splat(neutral)));
    });
  }
}

/// `combine_taps` of one type and one combination.
struct Combiner {
  void (*combine)(double divisor, const std::byte* const* taps, int tap_count, std::byte* out, Offset count);
  Offset width;
  bool may_overlap;
};

/// Combines the cells of the workspace's footprint, as `slide` does those of a box.
void* slide_chords(Workspace& space, Stages& stages, const Grid& grid, const void* tile, double divisor,
                   Combiner combiner);

/// Room for the `count` results of a pass, as the next of `stages`. The last pass over the workspace's values may get
/// its destination instead. It is no template, so that the binary has it once.
void* stage_for_pass(Workspace& space, Stages& stages, DType dtype, Offset count, bool is_last);

/// Slides over every windowed axis. `tile` is the latest of `stages`, and so is the result: null after a failure.
template <class T, class How>
[[gnu::noinline]] Values slide(Workspace& space, Stages& stages, const Grid& grid, T* tile, T divisor = 1) {
  if (space.footprint != nullptr) {
    const auto combine = [](double by, const std::byte* const* taps, int tap_count, std::byte* out, Offset count) {
      const T* typed[kMaxTaps];
      for (int j = 0; j < tap_count; ++j) typed[j] = reinterpret_cast<const T*>(taps[j]);
      combine_taps<T, How>(static_cast<T>(by), typed, tap_count, reinterpret_cast<T*>(out), count);
    };
    return {slide_chords(space, stages, grid, tile, divisor, {combine, sizeof(T), How::kMayOverlap}), dtype_of<T>()};
  }
  constexpr bool kHasLine = std::is_same_v<T, double>;
  constexpr Offset kLanes = ScanOp<T, How>::kLanes;
  const PerAxis<Pass> passes = passes_of(grid);
  Finding finding = Finding::kNone;
  for (int i = 0; i < passes.size(); ++i) {
    const Pass pass = passes[i];
    const bool is_last = i + 1 == passes.size();
    auto* out = static_cast<T*>(stage_for_pass(space, stages, dtype_of<T>(), pass.results(), is_last));
    if (out == nullptr) break;
    const T last_divisor = is_last ? divisor : T{1};
    const Plan plan(pass, How::kMayOverlap, kLanes, kLanes / simd::kLanes<T>, kHasLine);
    if (plan.means == Plan::Means::kTaps) {
      slide_by_taps<T, How>(space, last_divisor, tile, out, pass);
    } else if (plan.means == Plan::Means::kScan) {
      scan_joined<T, How>(space, last_divisor, tile, out, pass, plan.joined);
    } else if constexpr (kHasLine) {
      // Only the last pass has a pitch of 1, and an overflow in an earlier one shows in its sums.
      finding = slide_line<How>(space, last_divisor, tile, out, pass);
    }
    tile = out;
  }
  return {.data = space.context.ok() ? tile : nullptr, .dtype = dtype_of<T>(), .finding = finding};
}

}  // namespace ndwindow::vectors
