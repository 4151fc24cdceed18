#include "stream/advance.hpp"

#include <cassert>

namespace ndwindow {
namespace {

/// How many rows, counted from one end of a long axis, the boundary reads to fill `width` cells beyond that end.
Index rows_read(Boundary boundary, Index width) {
  const Index length = width + 1;
  Index rows = 0;
  const Lattice padding{-width, width, 1};
  for (Segment s = segment_at(boundary, length, padding, 0); s.count > 0;
       s = segment_at(boundary, length, padding, s.end())) {
    if (!s.is_fill) rows = std::max({rows, s.cell + 1, s.cell + (s.count - 1) * s.delta + 1});
  }
  return rows;
}

}  // namespace

StreamStep advance_stream(Context& context, const WindowSpec& spec, Boundary boundary, const StreamProgress& progress) {
  assert(spec.pad != Pad::kSame && boundary != Boundary::kWrap);
  // No pad reaches further than it does from a single row.
  const AxisWindows widest = place_windows(context, spec, 1);
  WindowSpec so_far = spec;
  if (!progress.has_ended) so_far = {spec.size, spec.step, spec.dilation, Pad::kExplicit, widest.before, 0};
  AxisWindows windows = place_windows(context, so_far, progress.rows);
  const bool knows_start = progress.rows >= std::max<Index>(rows_read(boundary, widest.before), 1);
  if (!progress.has_ended && !knows_start) windows.count = 0;

  const Index first_needed = std::min(windows.start(windows.count), progress.rows - rows_read(boundary, widest.after));
  windows.before = progress.first_held - windows.start(progress.emitted);
  windows.after = 0;
  windows.count -= progress.emitted;
  return {windows, first_needed};
}

}  // namespace ndwindow
