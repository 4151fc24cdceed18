// Windows that stay within the rows of a ragged array.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "window/boundary.hpp"
#include "window/geometry.hpp"

namespace ndwindow {

/// Row i is entries offsets[i] to offsets[i + 1] of axis 0 of `values`.
struct Ragged {
  Array values;
  Array offsets;
};

/// For n windows. The lists are 1-D.
struct RaggedWindows {
  Array windows;              ///< Row-major [n, size, ...].
  Array rows;                 ///< Each window's row.
  Array starts;               ///< Its start in that row.
  Array lengths;              ///< How many of its cells lie inside.
  std::optional<Array> mask;  ///< n · size flags, 1 inside.
};

/// Fails with kBadValue and its position on an offset that falls or lies outside `values`, with kTooLarge if a start
/// would not fit int32, and with kEmptyAxis if the boundary would have to read an empty row.
Index count_ragged_windows(Context& context, const Ragged& ragged, const WindowSpec& spec, Boundary boundary);

/// `out` is sized by `count_ragged_windows`. Another thread may have changed the offsets since then: more windows fail
/// with kTooLarge, and fewer with kBadValue and the position of the last offset, as part of `out` would stay unwritten.
void ragged_windows(Context& context, const Ragged& ragged, const WindowSpec& spec, const Outside& outside,
                    const RaggedWindows& out);

}  // namespace ndwindow
