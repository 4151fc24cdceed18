// Which windows of a stream have become complete, and which rows later ones will read.
#pragma once

#include "window/boundary.hpp"
#include "window/geometry.hpp"

namespace ndwindow {

/// Rows and windows are numbered from the start of the stream.
struct StreamProgress {
  Index rows = 0;        ///< How many have come, with the latest chunk.
  Index first_held = 0;  ///< The rows from this one on are still at hand.
  Index emitted = 0;     ///< How many windows earlier steps gave.
  bool has_ended = false;
};

struct StreamStep {
  AxisWindows windows;     ///< The new ones, placed on the rows at hand. `before` is negative if they start later.
  Index first_needed = 0;  ///< No later window reads a row before this. It may lie outside the rows so far.
};

/// The pad is not kSame and the boundary not kWrap, which need the whole length. Fails as `place_windows` does.
StreamStep advance_stream(Context& context, const WindowSpec& spec, Boundary boundary, const StreamProgress& progress);

}  // namespace ndwindow
