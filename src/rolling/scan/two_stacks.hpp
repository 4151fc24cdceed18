// The block scan for windows of varying length.
#pragma once

#include "rolling/scan/window_op.hpp"
#include "rolling/scan/workspace.hpp"

namespace ndwindow {

/// Consecutive windows over a tile of `rows` rows of `pitch` cells. The lists count rows of the tile.
struct Chunk {
  const int32_t* starts;
  const int32_t* stops;
  Offset count;
  Offset rows;
  Offset pitch;
  Offset longest;
  bool are_disjoint = false;  ///< No two windows share a row.
  Offset first_own_row = 0;   ///< Where each row has a window, the row of window 0.
};

/// A queue made of two stacks: the rows before `split` have their suffixes stored, and those from it on are merged into
/// `newer`. An empty window gives `of_nothing`.
template <WindowOp Op>
[[gnu::noinline]] void scan_ranges(Workspace& space, const Op& given, const Chunk& windows,
                                   const typename Op::Value* tile, typename Op::Value of_nothing,
                                   typename Op::Value* out) {
  // Copies, which no store of a result can change, stay in registers.
  const Op op = given;
  const Chunk chunk = windows;
  // Disjoint windows need only their longest suffix, so all go to one place.
  const Offset slot_mask = chunk.are_disjoint ? 0 : -1;
  auto* suffixes = space.suffixes.get<typename Op::State>(space.context, (chunk.longest & slot_mask) + 1);
  if (suffixes == nullptr) return;
  const Offset pitch = chunk.pitch;
  for (Offset column = (pitch - 1) / Op::kLanes * Op::kLanes; column >= 0; column -= Op::kLanes) {
    const auto* cells = tile + column;
    auto* result = out + column;
    typename Op::State newer{};
    Offset split = 0;
    Offset merged = 0;
    for (Offset i = 0; i < chunk.count; ++i, result += pitch) {
      const Offset start = chunk.starts[i];
      const Offset stop = chunk.stops[i];
      if (start == stop) {
        for (Offset lane = 0; lane < Op::kLanes; ++lane) result[lane] = of_nothing;
        continue;
      }
      if (start >= split) {
        split = merged = stop;
        auto state = suffixes[0] = op.lift(cells + (stop - 1) * pitch);
        for (Offset k = 1; k < stop - start; ++k) {
          suffixes[k & slot_mask] = state = extend<Side::kEarlier>(op, state, cells + (stop - 1 - k) * pitch, k);
        }
      }
      for (; merged < stop; ++merged) {
        const auto* cell = cells + merged * pitch;
        newer = merged == split ? op.lift(cell) : extend<Side::kLater>(op, newer, cell, merged - split);
      }
      const auto older = suffixes[(split - 1 - start) & slot_mask];
      op.finish(result, merged > split ? op.merge(older, newer) : older);
    }
  }
}

}  // namespace ndwindow
