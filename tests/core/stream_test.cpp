// A stream's steps, against the windows of the whole axis.
#include <vector>

#include "stream/advance.hpp"
#include "support/property.hpp"

namespace ndwindow::test {
namespace {

constexpr Index kFill = -1;

/// Appends the rows that each cell of each window reads, from `length` rows whose first is `first_row`.
void append_rows(const AxisWindows& windows, Boundary boundary, Index first_row, Index length,
                 std::vector<Index>& rows) {
  for (Index window = 0; window < windows.count; ++window) {
    for (Index j = 0; j < windows.size; ++j) {
      const Segment cell = segment_at(boundary, length, {windows.start(window) + j * windows.dilation, 1, 1}, 0);
      rows.push_back(cell.is_fill ? kFill : first_row + cell.cell);
    }
  }
}

PROPERTY("streams", 3000,
         "the steps of a stream read the rows that the whole axis would, from those that it said to keep") {
  const WindowSpec spec{
      .size = trial.between(1, 5),
      .step = trial.between(1, 7),
      .dilation = trial.between(1, 3),
      .pad = trial.pick({Pad::kExplicit, Pad::kNone, Pad::kStart, Pad::kCenter, Pad::kEnd, Pad::kCover}),
      .before = trial.between(0, 6),
      .after = trial.between(0, 6)};
  const Boundary boundary =
      trial.pick({Boundary::kConstant, Boundary::kEdge, Boundary::kReflect, Boundary::kSymmetric});
  Context context;
  StreamProgress progress;
  std::vector<Index> streamed;
  for (Index pushes = trial.between(1, 9); pushes >= 0; --pushes) {
    progress.has_ended = pushes == 0;
    if (!progress.has_ended) progress.rows += trial.between(progress.rows == 0 ? 1 : 0, 6);
    const StreamStep step = advance_stream(context, spec, boundary, progress);
    append_rows(step.windows, boundary, progress.first_held, progress.rows - progress.first_held, streamed);
    progress.emitted += step.windows.count;
    progress.first_held = std::clamp(step.first_needed, progress.first_held, progress.rows);
  }
  std::vector<Index> whole;
  append_rows(place_windows(context, spec, progress.rows), boundary, 0, progress.rows, whole);
  expect(streamed == whole, "the stream reads the rows of the whole axis");
}

}  // namespace
}  // namespace ndwindow::test
