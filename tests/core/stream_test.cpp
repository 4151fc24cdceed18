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

TEST_CASE("the steps of a stream read the rows that the whole axis would, from those that it said to keep") {
  Choices choices(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const WindowSpec spec{
        .size = choices.between(1, 5),
        .step = choices.between(1, 7),
        .dilation = choices.between(1, 3),
        .pad = choices.pick({Pad::kExplicit, Pad::kNone, Pad::kStart, Pad::kCenter, Pad::kEnd, Pad::kCover}),
        .before = choices.between(0, 6),
        .after = choices.between(0, 6)};
    const Boundary boundary =
        choices.pick({Boundary::kConstant, Boundary::kEdge, Boundary::kReflect, Boundary::kSymmetric});
    Context context;
    StreamProgress progress;
    std::vector<Index> streamed;
    for (Index pushes = choices.between(1, 9); pushes >= 0; --pushes) {
      progress.has_ended = pushes == 0;
      if (!progress.has_ended) progress.rows += choices.between(progress.rows == 0 ? 1 : 0, 6);
      const StreamStep step = advance_stream(context, spec, boundary, progress);
      append_rows(step.windows, boundary, progress.first_held, progress.rows - progress.first_held, streamed);
      progress.emitted += step.windows.count;
      progress.first_held = std::clamp(step.first_needed, progress.first_held, progress.rows);
    }
    std::vector<Index> whole;
    append_rows(place_windows(context, spec, progress.rows), boundary, 0, progress.rows, whole);
    REQUIRE_MESSAGE(streamed == whole, "trial ", trial);
  }
}

}  // namespace
}  // namespace ndwindow::test
