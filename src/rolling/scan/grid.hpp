// A tile as the rolling kernels see it: dense, with its halo, and with the dilation already taken out.
//
// Every kernel leaves a window's result at the flat position of the window's first cell. So all passes over a tile
// share its strides, each is one flat loop, and the positions where no wanted window starts hold junk.
#pragma once

#include <cstddef>

#include "array/dims.hpp"

namespace ndwindow {

/// The most cells that one window may hold in working memory.
inline constexpr Index kMaxWindowCells = Index{1} << 24;

struct Grid {
  Dims size;     ///< Of a window; 1 on the axes that are not windowed.
  Dims step;     ///< From one window to the next.
  Dims count;    ///< Of windows.
  Dims extent;   ///< Of the tile: (count - 1) · step + size.
  Dims strides;  ///< Row-major.

  Grid(const Dims& window_size, const Dims& window_step, const Dims& window_count)
      : size(window_size), step(window_step), count(window_count), extent(window_count) {
    for (int axis = 0; axis < size.size(); ++axis) {
      if (count[axis] == 1) step[axis] = 1;
      extent[axis] = (count[axis] - 1) * step[axis] + size[axis];
    }
    strides = dense_strides(extent);
  }

  int rank() const { return size.size(); }
  Index tile_cells() const { return product(extent); }
  Index window_cells() const { return product(size); }
  /// The flat distances between neighbouring results.
  Dims result_strides() const {
    Dims result = strides;
    for (int axis = 0; axis < rank(); ++axis) result[axis] *= step[axis];
    return result;
  }

  /// Calls `visit(first, length)` for stretches of flat positions that hold all the results, in ascending order.
  /// A stretch takes in gaps shorter than `junk`.
  template <class Visit>
  void for_each_line(Index junk, Visit visit) const {
    Dims lines = count;
    Dims pitches = result_strides();
    Index length = 1;
    while (lines.size() > 0 && (lines.back() == 1 || pitches.back() < length + junk)) {
      length += (lines.pop() - 1) * pitches.pop();
    }
    Dims line(lines.size(), 0);
    do {
      visit(static_cast<Offset>(dot(line, pitches)), static_cast<Offset>(length));
    } while (advance(line, lines));
  }
};

/// One pass: result k merges the cells k + j · pitch for j < size, for every k below `rows` · pitch.
struct Pass {
  Offset rows;
  Offset pitch;
  Offset size;

  Offset results() const { return rows * pitch; }
};

/// The passes that slide over every windowed axis of a grid, outermost first. There is at least one.
PerAxis<Pass> passes_of(const Grid& grid);

}  // namespace ndwindow
