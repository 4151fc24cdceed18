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
  /// One more than the flat position of the last window's first cell.
  Offset result_span() const {
    Index span = tile_cells();
    for (int axis = 0; axis < rank(); ++axis) span -= (size[axis] - 1) * strides[axis];
    return static_cast<Offset>(span);
  }
  /// The flat distances between neighbouring results.
  Dims result_strides() const {
    Dims result = strides;
    for (int axis = 0; axis < rank(); ++axis) result[axis] *= step[axis];
    return result;
  }

  /// Stretches of flat positions that hold all the results, in ascending order. One takes in gaps shorter than `junk`.
  class Lines {
   public:
    Lines(const Grid& grid, Index junk);
    bool next();

    Offset first = -1;
    Offset length = 1;

   private:
    Dims counts_;
    Dims pitches_;
    Dims line_;
  };

  /// Calls `visit(first, length)` for each of the Lines.
  template <class Visit>
  void for_each_line(Index junk, Visit visit) const {
    for (Lines lines(*this, junk); lines.next();) visit(lines.first, lines.length);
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
