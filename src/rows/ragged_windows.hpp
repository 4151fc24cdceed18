// Windows that stay within the rows of a ragged array.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "rows/cells.hpp"
#include "rows/row_list.hpp"
#include "window/boundary.hpp"
#include "window/geometry.hpp"

namespace ndwindow {

/// For n windows. The lists are 1-D.
struct RaggedWindows {
  Array windows;              ///< Row-major [n, size, ...].
  Array rows;                 ///< Each window's row.
  Array starts;               ///< Its start in that row.
  Array lengths;              ///< How many of its cells lie inside.
  std::optional<Array> mask;  ///< n · size flags, 1 inside; 1-D or row-major.
};

/// Fails with kBadValue and its position on an offset that falls or lies outside `values`, with kTooLarge if a start
/// would not fit int32, and with kEmptyAxis if the boundary would have to read an empty row.
Index count_ragged_windows(Context& context, const Ragged& ragged, const WindowSpec& spec, Boundary boundary);

/// `out` is sized by `count_ragged_windows`. Another thread may have changed the offsets since then: more windows fail
/// with kTooLarge, and fewer with kBadValue and the position of the last offset, as part of `out` would stay unwritten.
///
/// A `frame` goes around the cells of each window that lie inside, widens the windows, and counts as inside. It stands
/// in for `outside`, and needs 1-D values, dilation 1 and no padding before a row.
void ragged_windows(Context& context, const Ragged& ragged, const WindowSpec& spec, const Outside& outside,
                    const std::optional<Frame>& frame, const RaggedWindows& out);

}  // namespace ndwindow
