// Tiles and results that stay where they are, in memory that their storage lends. Kernels read and write up to a
// stage's spare room past the end of either, so that much of the same array has to follow.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "window/box.hpp"

namespace ndwindow {

/// The tile of a box that lies within x, as borrowed values; null unless it is there row-major and of this dtype.
Values borrow_tile(const Array& x, const Box& box, DType dtype);

/// The memory of `part`, if a kernel can leave the results of `grid` right there; else null. `unwritten` is an array
/// that contains the part, and whose elements after it may be left with junk.
Values lend_results(const Grid& grid, const Array& part, const Array& unwritten);

}  // namespace ndwindow
