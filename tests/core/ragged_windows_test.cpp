// Ragged windows whose offsets change between counting and cutting.
#include "rows/ragged_windows.hpp"

#include <doctest/doctest.h>

namespace ndwindow::test {
namespace {

/// Counts the windows of 2 in one row of 4 entries, and cuts them after the row's end has moved.
Status cut_after_moving_the_end(Index end, Index entry_width) {
  const int32_t values[5] = {1, 2, 3, 4, 5};
  Index offsets[2] = {0, 4};
  MemoryStorage value_storage(values);
  MemoryStorage offset_storage(offsets);
  const Ragged ragged{Array::dense(value_storage, DType::kInt32, Dims::of({5, entry_width})),
                      Array::dense(offset_storage, DType::kInt64, Dims::of({2}))};
  const WindowSpec spec{.size = 2};
  Context context;
  CHECK(count_ragged_windows(context, ragged, spec, Boundary::kConstant) == 3);

  offsets[1] = end;
  int32_t cells[6];
  int32_t lists[3][3];
  MemoryStorage cell_storage(cells);
  MemoryStorage list_storage(lists);
  const Array list_rows = Array::dense(list_storage, DType::kInt32, Dims::of({3, 3}));
  ragged_windows(context, ragged, spec, {}, std::nullopt,
                 {.windows = Array::dense(cell_storage, DType::kInt32, Dims::of({3, 2, entry_width})),
                  .rows = list_rows.row(0),
                  .starts = list_rows.row(1),
                  .lengths = list_rows.row(2)});
  return context.status();
}

TEST_CASE("ragged_windows fails unless it fills its result exactly") {
  // Entries of width 0 leave only the lists to be written.
  for (const Index entry_width : {1, 0}) {
    CAPTURE(entry_width);
    CHECK(cut_after_moving_the_end(4, entry_width) == Status::kOk);
    CHECK(cut_after_moving_the_end(3, entry_width) == Status::kBadValue);
    CHECK(cut_after_moving_the_end(0, entry_width) == Status::kBadValue);
    CHECK(cut_after_moving_the_end(5, entry_width) == Status::kTooLarge);
  }
}

}  // namespace
}  // namespace ndwindow::test
