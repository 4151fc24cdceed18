// Tiles that stay where they are, in memory that its storage lends. Kernels read and write a little past a tile's end,
// so only one that is followed by enough of the same array qualifies.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "window/box.hpp"

namespace ndwindow {

/// The tile of a box that lies within x, as borrowed values; null unless it is there row-major and of this dtype.
Values borrow_tile(const Array& x, const Box& box, DType dtype);

/// While it lives, the workspace's destination is `part` of `whole`, if the results of `grid` would lie right there.
/// What the kernels write after the part is put back at its end.
class LentResults {
 public:
  LentResults(Workspace& space, const Grid& grid, const Array& part, const Array& whole);
  LentResults(const LentResults&) = delete;
  LentResults& operator=(const LentResults&) = delete;
  ~LentResults();

  bool holds(Values results) const { return start_ != nullptr && results.data == start_; }

 private:
  Workspace& space_;
  std::byte* start_ = nullptr;
  std::byte* end_ = nullptr;
  size_t saved_bytes_ = 0;
  std::byte saved_[Stages::kSpare * sizeof(double) + Buffer::kSlack];
};

}  // namespace ndwindow
