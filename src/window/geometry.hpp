// The one geometry: where the windows of an axis lie.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

enum class Pad : uint8_t { kExplicit, kNone, kStart, kCenter, kEnd, kSame, kCover };

/// The windows of one axis as a user describes them. No number is above kMaxIndex.
struct WindowSpec {
  Index size = 1;
  Index step = 1;
  Index dilation = 1;
  Pad pad = Pad::kNone;
  Index before = 0;  ///< Only for Pad::kExplicit, as is `after`.
  Index after = 0;
};

/// The windows of an axis of known length: window i < count holds the cells i · step − before + j · dilation,
/// for j < size. The default is an axis that is not windowed, once `count` is its length.
struct AxisWindows {
  Index size = 1;
  Index step = 1;
  Index dilation = 1;
  Index before = 0;
  Index after = 0;
  Index count = 0;

  Index span() const { return (size - 1) * dilation + 1; }
  Index start(Index window) const { return window * step - before; }
  /// The windows that lie wholly within an axis of this length.
  Range interior(Index length) const { return steps_within(-before, step, count, {0, length - span() + 1}); }
  /// The j for which a window's cell j lies within an axis of this length.
  Range cells_inside(Index window, Index length) const {
    return steps_within(start(window), dilation, size, {0, length});
  }
};

/// Fails with kTooLarge if the span or the padded length is above kMaxIndex.
AxisWindows place_windows(Context& context, const WindowSpec& spec, Index length);

/// The windows of `x` along one axis as a view: that axis becomes [count, size]. They must all be interior, and the
/// rank of `x` below kMaxRank.
Array window_view(const Array& x, int axis, const AxisWindows& windows);

/// How many tiles of `size`, stepping by `step`, cover an axis of this length.
Index tile_count(Index length, Index size, Index step);

/// Fills the row-major `coords`, [product of the tile counts, k], with the first cell of each tile plus `shift`, in
/// row-major order. On each axis the last tile moves back to end at the edge.
void tile_coords(Context& context, const Dims& shape, const Dims& size, const Dims& step, const Dims& shift,
                 const Array& coords);

}  // namespace ndwindow
