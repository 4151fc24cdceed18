// Sliding an associative operation along one axis in O(1) an element: cut the axis into blocks of one window, scan
// each block backwards and the next forwards, and merge. Nothing is ever subtracted, so a result depends on its own
// window alone.
//
// M. van Herk, "A fast algorithm for local minimum and maximum filters on rectangular and octagonal kernels", 1992.
// J. Gil and M. Werman, "Computing 2-D min, median, and max filters", 1993.
//
// An Op works on kLanes adjacent columns at once, and has:
//
//     Value, State, kLanes
//     State lift(const Value* cell)                  the state of one cell
//     State merge(State earlier, State later)
//     void finish(Value* result, State window)
//
// and may have:
//
//     State add(State, const Value* cell)            a cheaper merge with one cell, where order does not matter
//     void anchor(const Value* cell)                 a cell that lies in every window until the next call
//     general()                                      another Op, for the blocks where `anchor` gives false
//     State settle(State)                            called now and then in a long scan, where order does not matter
#pragma once

#include "rolling/grid.hpp"
#include "simd.hpp"

namespace ndwindow {

/// One pass: result k merges the cells k + j · pitch for j < size, for every k below `rows` · pitch.
struct Pass {
  Offset rows;
  Offset pitch;
  Offset size;

  Offset results() const { return rows * pitch; }
};

/// The passes that slide over every windowed axis of a grid, outermost first. There is at least one.
PerAxis<Pass> passes_of(const Grid& grid);

/// The bytes of the largest State that `general` may have.
inline constexpr Index kLargestState = 64;

enum class Side : uint8_t { kEarlier, kLater };

/// Extends a scan by one cell. `count` is any number that changes by one with each.
template <Side kSide, class Op>
[[gnu::always_inline]] inline typename Op::State extend(const Op& op, typename Op::State state,
                                                        const typename Op::Value* cell, Offset count) {
  if constexpr (requires { op.settle(state); }) {
    if (count % 256 == 255) [[unlikely]] {
      state = op.settle(state);
    }
  }
  if constexpr (requires { op.add(state, cell); }) {
    return op.add(state, cell);
  } else {
    // A state that can settle holds the better pivot, and `merge` keeps that of its first argument.
    constexpr bool kCellFirst = kSide == Side::kEarlier && !requires { op.settle(state); };
    return kCellFirst ? op.merge(op.lift(cell), state) : op.merge(state, op.lift(cell));
  }
}

/// Gives the `count` results of one block of one column. `last` is the block's last cell.
template <class Op>
[[gnu::always_inline]] inline void scan_block(const Op& op, const typename Op::Value* last, typename Op::Value* result,
                                              Pass pass, Offset count, void* memory) {
  auto* suffix = static_cast<typename Op::State*>(memory);
  const auto* const none = suffix;
  const Offset pitch = pass.pitch;
  const auto* cell = last;
  auto state = op.lift(cell);
  for (Offset i = pass.size - 1; i >= count; --i) state = extend<Side::kEarlier>(op, state, cell -= pitch, i);
  for (const auto* end = suffix + count - 1; suffix != end; ++suffix) {
    *suffix = state;
    state = extend<Side::kEarlier>(op, state, cell -= pitch, suffix - none);
  }
  op.finish(result, state);
  if (count == 1) return;
  for (state = op.lift(cell = last + pitch);; state = extend<Side::kLater>(op, state, cell += pitch, suffix - none)) {
    op.finish(result += pitch, op.merge(*--suffix, state));
    if (suffix == none) break;
  }
}

/// The same, out of the way of the loop that seldom needs it.
template <class Op>
[[gnu::noinline]] void scan_rare_block(const Op& op, const typename Op::Value* last, typename Op::Value* result,
                                       Pass pass, Offset count, void* memory) {
  scan_block(Op{op}, last, result, pass, count, memory);
}

/// Runs a pass with the lanes across the columns. Lanes beyond the last column fall on the next row, which is why
/// the columns go right to left, `columns` at a time.
template <class Op>
[[gnu::noinline]] void scan_blocks(Workspace& space, const Op& given, const typename Op::Value* in,
                                   typename Op::Value* out, Pass pass, Offset columns = Op::kLanes) {
  constexpr bool kMayDecline = requires { given.general(); };
  constexpr Index kStateBytes = kMayDecline ? kLargestState : sizeof(typename Op::State);
  std::byte* memory = space.scratch[2].get(space.context, std::min(pass.size, pass.rows) * kStateBytes);
  if (memory == nullptr) return;
  Op op = given;
  const Offset last_column = (pass.pitch - 1) / columns * columns;
  for (Offset start = 0; start < pass.rows; start += pass.size) {
    const Offset count = std::min(pass.size, pass.rows - start);
    for (Offset column = last_column; column >= 0; column -= columns) {
      const auto* const last = in + (start + pass.size - 1) * pass.pitch + column;
      auto* const result = out + start * pass.pitch + column;
      if constexpr (kMayDecline) {
        if (!op.anchor(last)) [[unlikely]] {
          scan_rare_block(given.general(), last, result, pass, count, memory);
          continue;
        }
      } else if constexpr (requires { op.anchor(last); }) {
        op.anchor(last);
      }
      scan_block(op, last, result, pass, count, memory);
    }
  }
}

/// The base of Ops on two float64 lanes that need not be neighbours.
struct TwoLanes {
  using Value = double;
  static constexpr Offset kLanes = 2;
  Offset gap = 1;  ///< From the first lane to the second.

  simd::F64 load(const double* cell) const { return simd::load_apart(cell, gap); }
  void store(double* result, simd::F64 value) const { simd::store_apart(result, gap, value); }
};

/// Runs a pass of such an Op. Where a lane would be idle in each row, the two take half of the rows each instead.
template <class Op>
void slide_two_lanes(Workspace& space, Op op, const double* in, double* out, Pass pass) {
  const bool splits = pass.pitch % 2 == 1 && pass.pitch < 16;
  if (splits) {
    pass.rows = (pass.rows + 1) / 2;
    op.gap = pass.results();
  }
  scan_blocks(space, op, in, out, pass, splits ? 1 : 2);
}

}  // namespace ndwindow
