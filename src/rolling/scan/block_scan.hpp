// Sliding an associative operation along one axis in O(1) an element: cut the axis into blocks of one window, scan
// each block backwards and the next forwards, and merge.
//
// M. van Herk, "A fast algorithm for local minimum and maximum filters on rectangular and octagonal kernels", 1992.
// J. Gil and M. Werman, "Computing 2-D min, median, and max filters", 1993.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/window_op.hpp"
#include "rolling/scan/workspace.hpp"

namespace ndwindow {

/// The bytes of the largest State that a scan with this Op may store.
template <WindowOp Op>
consteval Index largest_state() {
  if constexpr (MayDecline<Op>) {
    return std::max(sizeof(typename Op::State), sizeof(typename decltype(std::declval<Op>().general())::State));
  } else {
    return sizeof(typename Op::State);
  }
}

/// Gives the `count` results of one block of one column. `last` is the block's last cell.
template <WindowOp Op>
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

/// `scan_block` in less code, out of the way of the loop that seldom needs it.
template <WindowOp Op>
[[gnu::noinline]] void scan_rare_block(const Op& given, const typename Op::Value* last, typename Op::Value* result,
                                       Pass pass, Offset count, void* memory) {
  const Op op = given;
  auto* suffixes = static_cast<typename Op::State*>(memory);
  auto state = op.lift(last);
  for (Offset i = pass.size - 1;; --i) {
    if (i < count) suffixes[i] = state;
    if (i == 0) break;
    state = extend<Side::kEarlier>(op, state, last - (pass.size - i) * pass.pitch, i);
  }
  for (Offset i = 0;; state = i == 1 ? op.lift(last) : extend<Side::kLater>(op, state, last, i)) {
    op.finish(result + i * pass.pitch, i == 0 ? state : op.merge(suffixes[i], state));
    if (++i == count) return;
    last += pass.pitch;
  }
}

/// Runs a pass with the lanes across the columns. Lanes beyond the last column fall on the next row, which is why
/// the columns go right to left, `columns` at a time.
template <WindowOp Op>
[[gnu::noinline]] void scan_blocks(Workspace& space, const Op& given, const typename Op::Value* in,
                                   typename Op::Value* out, Pass pass, Offset columns = Op::kLanes) {
  std::byte* memory = space.suffixes.get(space.context, std::min(pass.size, pass.rows) * largest_state<Op>());
  if (memory == nullptr) return;
  Op op = given;
  const Offset last_column = (pass.pitch - 1) / columns * columns;
  for (Offset start = 0; start < pass.rows; start += pass.size) {
    const Offset count = std::min(pass.size, pass.rows - start);
    for (Offset column = last_column; column >= 0; column -= columns) {
      const auto* const last = in + (start + pass.size - 1) * pass.pitch + column;
      auto* const result = out + start * pass.pitch + column;
      if constexpr (MayDecline<Op>) {
        if (!op.anchor(last)) [[unlikely]] {
          scan_rare_block(given.general(), last, result, pass, count, memory);
          continue;
        }
      } else if constexpr (Anchors<Op>) {
        op.anchor(last);
      }
      scan_block(op, last, result, pass, count, memory);
    }
  }
}

/// Runs a pass of an Op on TwoLanes. Where a lane would be idle in each row, the two take half of the rows each
/// instead.
template <WindowOp Op>
void slide_two_lanes(Workspace& space, Op op, const double* in, double* out, Pass pass) {
  constexpr Offset kWideRow = 16;  // From here on, one idle lane in a row costs little.
  const bool splits = pass.pitch % 2 == 1 && pass.pitch < kWideRow;
  if (splits) {
    pass.rows = (pass.rows + 1) / 2;
    op.gap = pass.results();
  }
  scan_blocks(space, op, in, out, pass, splits ? 1 : 2);
}

}  // namespace ndwindow
