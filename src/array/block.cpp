#include "array/block.hpp"

#include <cassert>
#include <cstdlib>
#include <cstring>

#include "simd.hpp"

namespace ndwindow {
namespace {

using simd::load_as;
using simd::store;
using simd::U8;

/// From this length on, memcpy repays its call: in WebAssembly it leaves compiled code. It also starts at both ends of
/// a run, which is slow for a short one that is not in the cache.
constexpr Offset kLongRun = 16384;
constexpr Offset kCacheLine = 64;
/// An innermost loop shorter than this is swapped for the longest one.
constexpr Index kShortLoop = 8;

// Ways to move one run. A length between two word sizes is two words that overlap, so there is never a tail.
template <class Word>
struct OneWord {
  void operator()(std::byte* to, const std::byte* from) const { store(to, load_as<Word>(from)); }
};
template <class Word>
struct TwoWords {
  Offset second;
  void operator()(std::byte* to, const std::byte* from) const {
    store(to, load_as<Word>(from));
    store(to + second, load_as<Word>(from + second));
  }
};
struct FourVectors {
  Offset last_pair;
  void operator()(std::byte* to, const std::byte* from) const {
    const TwoWords<U8> pair{16};
    pair(to, from);
    pair(to + last_pair, from + last_pair);
  }
};
struct ManyVectors {
  Offset last_four;
  void operator()(std::byte* to, const std::byte* from) const {
    const FourVectors four{32};
    std::byte* const to_last = to + last_four;
    const std::byte* const from_last = from + last_four;
    do {
      four(to, from);
      to += 64;
      from += 64;
    } while (to < to_last);
    four(to_last, from_last);
  }
};
struct LongRun {
  Offset bytes;
  void operator()(std::byte* to, const std::byte* from) const { std::memcpy(to, from, bytes); }
};

/// Calls `loop` with the best way to move runs of this length.
template <class Loop>
[[gnu::always_inline]] inline void with_mover(Offset bytes, Loop loop) {
  if (bytes == 1) return loop(OneWord<uint8_t>{});
  if (bytes == 2) return loop(OneWord<uint16_t>{});
  if (bytes == 3) return loop(TwoWords<uint16_t>{1});
  if (bytes == 4) return loop(OneWord<uint32_t>{});
  if (bytes < 8) return loop(TwoWords<uint32_t>{bytes - 4});
  if (bytes == 8) return loop(OneWord<uint64_t>{});
  if (bytes < 16) return loop(TwoWords<uint64_t>{bytes - 8});
  if (bytes <= 32) return loop(TwoWords<U8>{bytes - 16});
  if (bytes <= 64) return loop(FourVectors{bytes - 32});
  if (bytes < kLongRun) return loop(ManyVectors{bytes - 64});
  return loop(LongRun{bytes});
}

struct Loop {
  Offset extent = 1;
  Offset to = 0;
  Offset from = 0;
};

Loop loop_of(const CopyAxis& axis) {
  return {static_cast<Offset>(axis.extent), static_cast<Offset>(axis.to), static_cast<Offset>(axis.from)};
}

/// Copies the two innermost loops.
using PlaneCopy = void (*)(std::byte* to, const std::byte* from, Loop outer, Loop inner, Offset bytes);

void copy_runs(std::byte* to, const std::byte* from, Loop outer, Loop inner, Offset bytes) {
  with_mover(bytes, [=](auto move) __attribute__((always_inline)) {
    for (Offset row = 0; row < outer.extent; ++row) {
      Offset to_at = row * outer.to;
      Offset from_at = row * outer.from;
      for (Offset left = inner.extent; left > 0; --left, to_at += inner.to, from_at += inner.from) {
        move(to + to_at, from + from_at);
      }
    }
  });
}

/// `inner` is contiguous in `to`, at least a vector long, and in `from` either backwards or one repeated element.
template <class T>
void copy_reversed_or_repeated(std::byte* to, const std::byte* from, Loop outer, Loop inner, Offset /*bytes*/) {
  const Offset last = inner.extent * inner.to - 16;
  for (Offset row = 0; row < outer.extent; ++row) {
    std::byte* target = to + row * outer.to;
    const std::byte* source = from + row * outer.from;
    if (inner.from == 0) {
      const auto value = simd::splat(load_as<T>(source));
      for (Offset at = 0; at < last; at += 16) store(target + at, value);
      store(target + last, value);
    } else {
      source += inner.to - 16;
      for (Offset at = 0; at < last; at += 16) store(target + at, simd::reverse<T>(load_as<simd::Vec<T>>(source - at)));
      store(target + last, simd::reverse<T>(load_as<simd::Vec<T>>(source - last)));
    }
  }
}

/// Transposes squares of one vector a side, by log2(lanes) rounds of interleaving. One loop is contiguous in `to`
/// and the other in `from`, and each is at least a vector long; the last square overlaps its neighbour.
template <class T>
void copy_transposed(std::byte* to, const std::byte* from, Loop outer, Loop inner, Offset bytes) {
  constexpr Offset kSide = simd::kLanes<T>;
  const Offset from_pitch = inner.to == bytes ? inner.from : outer.from;
  const Offset to_pitch = inner.to == bytes ? outer.to : inner.to;
  for (Offset row = 0; row < outer.extent; row += kSide) {
    row = std::min(row, outer.extent - kSide);
    Offset to_at = row * outer.to;
    Offset from_at = row * outer.from;
    for (Offset left = inner.extent - kSide;;) {
      simd::Vec<T> square[kSide];
      simd::unroll<kSide>([&](Offset k) { square[k] = load_as<simd::Vec<T>>(from + (from_at + k * from_pitch)); });
      simd::unroll<__builtin_ctz(kSide)>([&](auto /*round*/) __attribute__((always_inline)) {
        simd::Vec<T> mixed[kSide];
        simd::unroll<kSide>([&](auto k) { mixed[k] = simd::zip<T, k % 2>(square[k / 2], square[k / 2 + kSide / 2]); });
        simd::unroll<kSide>([&](auto k) { square[k] = mixed[k]; });
      });
      simd::unroll<kSide>([&](Offset k) { store(to + (to_at + k * to_pitch), square[k]); });
      if (left >= kSide) {
        left -= kSide;
        to_at += kSide * inner.to;
        from_at += kSide * inner.from;
      } else if (left > 0) {
        to_at += left * inner.to;
        from_at += left * inner.from;
        left = 0;
      } else {
        break;
      }
    }
  }
}

struct Plane {
  PlaneCopy copy = copy_runs;
  Loop outer;
  Loop inner;
};

/// Takes the two innermost loops out of `axes`, which is fused and not empty, and picks their kernel.
Plane take_plane(CopyAxes& axes, Offset bytes) {
  static constexpr PlaneCopy kTransposed[] = {copy_transposed<uint8_t>, copy_transposed<uint16_t>,
                                              copy_transposed<uint32_t>, copy_transposed<uint64_t>};
  static constexpr PlaneCopy kReversed[] = {copy_reversed_or_repeated<uint8_t>, copy_reversed_or_repeated<uint16_t>,
                                            copy_reversed_or_repeated<uint32_t>, copy_reversed_or_repeated<uint64_t>};
  Plane plane{.inner = loop_of(axes.pop())};
  const bool is_lane = bytes <= 8 && (bytes & (bytes - 1)) == 0;
  if (is_lane && plane.inner.to == bytes && plane.inner.extent * bytes >= 16) {
    const int kind = __builtin_ctz(static_cast<unsigned>(bytes));
    if (plane.inner.from == 0 || plane.inner.from == -bytes) {
      plane.copy = kReversed[kind];
      if (axes.size() > 0) plane.outer = loop_of(axes.pop());
      return plane;
    }
    for (int axis = axes.size() - 1; axis >= 0; --axis) {
      if (axes[axis].from != bytes || axes[axis].extent * bytes < 16) continue;
      plane.copy = kTransposed[kind];
      plane.outer = loop_of(axes.take(axis));
      if (plane.inner.extent < plane.outer.extent) std::swap(plane.inner, plane.outer);
      return plane;
    }
  }
  if (axes.size() == 0) return plane;
  int outer = axes.size() - 1;
  const bool is_short = plane.inner.extent < kShortLoop;
  while (is_short && outer > 0 && axes[outer].extent < kShortLoop) --outer;
  plane.outer = loop_of(axes.take(outer));
  if (is_short && plane.inner.extent < plane.outer.extent) std::swap(plane.inner, plane.outer);
  return plane;
}

void copy_planes(std::byte* to, const std::byte* from, const CopyAxes& axes, int axis, const Plane& plane,
                 Offset bytes) {
  if (axis == axes.size()) return plane.copy(to, from, plane.outer, plane.inner, bytes);
  const Loop loop = loop_of(axes[axis]);
  for (Offset i = 0; i < loop.extent; ++i)
    copy_planes(to + i * loop.to, from + i * loop.from, axes, axis + 1, plane, bytes);
}

}  // namespace

CopyAxes copy_axes(const Dims& extent, const Dims& to_strides, const Dims& from_strides) {
  assert(to_strides.size() == extent.size() && from_strides.size() == extent.size());
  CopyAxes axes;
  for (int axis = 0; axis < extent.size(); ++axis) axes.push({extent[axis], to_strides[axis], from_strides[axis]});
  return axes;
}

CopyAxes fuse(const CopyAxes& axes) {
  CopyAxes fused;
  for (const CopyAxis& axis : axes) {
    if (axis.extent == 1) continue;
    fused.insert_sorted(axis, [](const CopyAxis& a, const CopyAxis& b) { return std::abs(a.to) > std::abs(b.to); });
  }
  for (int axis = fused.size() - 1; axis > 0; --axis) {
    const CopyAxis inner = fused[axis];
    CopyAxis& outer = fused[axis - 1];
    if (outer.to != inner.to * inner.extent || outer.from != inner.from * inner.extent) continue;
    outer = {outer.extent * inner.extent, inner.to, inner.from};
    fused.take(axis);
  }
  return fused;
}

void copy_block(std::byte* to, const std::byte* from, const CopyAxes& axes, Offset width) {
  assert(std::all_of(axes.begin(), axes.end(), [](const CopyAxis& axis) { return axis.extent > 0; }));
  CopyAxes loops = fuse(axes);
  for (CopyAxis& axis : loops) {
    if (axis.to >= 0) continue;
    to += (axis.extent - 1) * axis.to;
    from += (axis.extent - 1) * axis.from;
    axis = {axis.extent, -axis.to, -axis.from};
  }
  Offset bytes = width;
  if (loops.size() > 0 && loops.back().to == width && loops.back().from == width) {
    bytes *= static_cast<Offset>(loops.pop().extent);
  }
  if (loops.size() == 0) return copy_runs(to, from, {}, {}, bytes);
  const Plane plane = take_plane(loops, bytes);
  copy_planes(to, from, loops, 0, plane, bytes);
}

void warm(const std::byte* from, Offset bytes) {
  // Four streams keep more misses in flight than one.
  const Offset quarter = bytes / 4;
  std::byte seen{};
  for (const std::byte* end = from + quarter; from < end; from += kCacheLine) {
    seen |= from[0] | from[quarter] | from[2 * quarter] | from[3 * quarter];
  }
  // Engines drop a read whose value goes nowhere.
  [[maybe_unused]] const volatile std::byte kept = seen;
}

void gather_runs(std::byte* to, const std::byte* from, const Index* bases, Offset base_count, const Index* offsets,
                 Offset offset_count, Offset bytes) {
  // The longer list is the inner loop, which lets more cache misses overlap.
  Loop outer{base_count, offset_count * bytes};
  Loop inner{offset_count, bytes};
  if (offset_count < kShortLoop) {
    std::swap(outer, inner);
    std::swap(bases, offsets);
  }
  with_mover(bytes, [=](auto move) __attribute__((always_inline)) {
    const Index* const end = offsets + inner.extent;
    for (Offset i = 0; i < outer.extent; ++i) {
      const auto base = static_cast<Offset>(bases[i]);
      Offset at = i * outer.to;
      for (const Index* offset = offsets; offset != end; ++offset, at += inner.to) {
        move(to + at, from + (base + static_cast<Offset>(*offset)));
      }
    }
  });
}

}  // namespace ndwindow
