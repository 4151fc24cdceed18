// Windows of varying length, down each column.
#include "rolling/order/follower.hpp"
#include "rolling/order/order.hpp"

namespace ndwindow {
namespace {

/// A patch ends at a gap of more rows than this, which would be sorted for nothing.
constexpr Offset kLongestGap = 64;

/// The window after the last of the patch that begins with window `first`.
Offset end_of_patch(const Chunk& chunk, Offset first) {
  Offset i = first + 1;
  for (; i < chunk.count; ++i) {
    const Index shared = chunk.stops[i - 1] - chunk.starts[i];
    const Index rows = chunk.stops[i - 1] - chunk.starts[first];
    // A cut here would sort the shared rows twice.
    if (shared < -kLongestGap || rows >= std::max<Index>(kWindowsInPatch * shared, kLeastPatchCells)) break;
  }
  return i;
}

}  // namespace

void reduce_ranges_in_order(Workspace& space, const Chunk& chunk, const Statistic& statistic, const double* tile,
                            double* out) {
  Follower follower(space.context, statistic, DType::kFloat64);
  for (Offset first = 0, end = 0; first < chunk.count; first = end) {
    end = end_of_patch(chunk, first);
    const Offset first_row = chunk.starts[first];
    const Offset rows = chunk.stops[end - 1] - first_row;
    auto* offsets = space.offsets.get<Offset>(space.context, rows);
    if (offsets == nullptr) return;
    for (Offset row = 0; row < rows; ++row) offsets[row] = (first_row + row) * chunk.pitch;
    const Chord whole{-first_row, -first_row};
    for (Offset column = 0; column < chunk.pitch; ++column) {
      if (!follower.take_patch(tile + column, offsets, rows)) return;
      Path path{
          &whole,     1, chunk.starts + first, chunk.stops + first, end - first, out + first * chunk.pitch + column,
          chunk.pitch};
      path.first_own_cell = chunk.first_own_row + first - first_row;
      follower.follow(path);
    }
  }
}

}  // namespace ndwindow
