// Padding, batching, packing and framed windows, against twins that work on whole lists.
#include <algorithm>
#include <map>
#include <numeric>

#include "rows/pack.hpp"
#include "rows/pad.hpp"
#include "rows/ragged_windows.hpp"
#include "support/property.hpp"

namespace ndwindow::test {
namespace {

using Cells = std::vector<Scalar>;
using List = std::vector<Index>;

List draw_offsets(Trial& trial) {
  List offsets{trial.between(0, 2)};
  const Index longest = trial.pick({3, 12, 300});
  for (Index rows = trial.skewed(0, 40); rows > 0; --rows) offsets.push_back(offsets.back() + trial.skewed(0, longest));
  return offsets;
}

/// Rows of any dtype and layout, and a frame for them.
struct Rows {
  List offsets;
  const TestArray& values;
  DType dtype;
  const TestArray& marks;
  Frame frame;
  Ragged ragged;

  explicit Rows(Trial& trial)
      : offsets(draw_offsets(trial)),
        values(trial.input("values", any_dtype(trial), Dims::of({offsets.back() + trial.between(0, 2)}))),
        dtype(target_dtype(trial, values.dtype)),
        marks(trial.input("marks", dtype, Dims::of({trial.between(0, 3)}))),
        frame{marks, trial.between(0, marks.size()), element(dtype, 7)},
        ragged{values, trial.list("offsets", DType::kInt32, offsets)} {}

  Index size() const { return std::ssize(offsets) - 1; }
  Index length(Index row) const { return offsets[row + 1] - offsets[row]; }
  Cells framed(Index start, Index count) const {
    Cells cells;
    for (Index i = 0; i < frame.prefix; ++i) cells.push_back(marks.at(i));
    for (Index i = 0; i < count; ++i) cells.push_back(values.at(start + i));
    for (Index i = frame.prefix; i < marks.size(); ++i) cells.push_back(marks.at(i));
    return cells;
  }
};

/// Checks one row of the values and the mask: `cells` from column `first`, and padding around them.
void expect_padded(const Rows& rows, const TestArray& values, const TestArray& mask, Index row, const Cells& cells,
                   Index first) {
  const Index width = values.shape[1];
  for (Index j = 0; j < width; ++j) {
    const bool is_inside = j >= first && j < first + std::ssize(cells);
    expect_copy(values, row * width + j, is_inside ? cells[j - first] : rows.frame.fill);
    expect_copy(mask, row * width + j, Scalar::of<uint8_t>(is_inside ? 1 : 0));
  }
}

const TestArray& table(Trial& trial, const char* name, DType dtype, Index rows, Index width) {
  return trial.output(name, dtype, Dims::of({rows, width}), Layout::kRowMajor);
}

PROPERTY("rows", 300, "pad_rows frames, truncates and pads rows that come in any order") {
  const Rows rows(trial);
  const Index width = rows.frame.extra() + trial.skewed(0, 200);
  const PadSides sides{trial.one_in(2), trial.one_in(2)};
  const bool is_in_order = trial.one_in(2);
  List starts;
  List stops;
  for (Index i = 0; i < rows.size(); ++i) {
    const Index row = is_in_order ? i : trial.between(0, rows.size() - 1);
    starts.push_back(rows.offsets[row]);
    stops.push_back(rows.offsets[row + 1]);
  }
  const ChosenRows chosen{rows.values, trial.list("starts", DType::kInt32, starts),
                          trial.list("stops", DType::kInt32, stops)};
  const TestArray& values = table(trial, "out", rows.dtype, rows.size(), width);
  const TestArray& mask = table(trial, "mask", any_dtype(trial), rows.size(), width);
  const TestArray& lengths = trial.output("lengths", DType::kInt32, rows.size());
  trial.run([&](Context& context) { pad_rows(context, chosen, rows.frame, sides, {values, mask, lengths}); });
  for (Index i = 0; i < rows.size(); ++i) {
    const Index kept = std::min(stops[i] - starts[i], width - rows.frame.extra());
    const Cells cells = rows.framed(sides.truncates_start ? stops[i] - kept : starts[i], kept);
    expect_padded(rows, values, mask, i, cells, sides.pads_start ? width - std::ssize(cells) : 0);
    expect_equal("a length", lengths.integer_at(i), std::ssize(cells));
  }
}

PROPERTY("rows", 200, "a frame goes around the cells of each ragged window that lie inside") {
  const Rows rows(trial);
  const WindowSpec spec{.size = trial.skewed(1, 20),
                        .step = trial.between(1, 9),
                        .pad = trial.pick({Pad::kNone, Pad::kEnd, Pad::kCover})};
  Index count = 0;
  trial.run([&](Context& context) { count = count_ragged_windows(context, rows.ragged, spec, Boundary::kConstant); });
  const TestArray& windows = table(trial, "windows", rows.dtype, count, spec.size + rows.frame.extra());
  const TestArray& mask = table(trial, "mask", any_dtype(trial), count, windows.shape[1]);
  const TestArray& owners = trial.output("rows", DType::kInt32, count);
  const TestArray& starts = trial.output("starts", DType::kInt32, count);
  const TestArray& lengths = trial.output("lengths", DType::kInt32, count);
  trial.run([&](Context& context) {
    ragged_windows(context, rows.ragged, spec, {}, rows.frame, {windows, owners, starts, lengths, mask});
  });
  for (Index i = 0; i < count; ++i) {
    const Index row = owners.integer_at(i);
    const Index start = starts.integer_at(i);
    const Cells cells = rows.framed(rows.offsets[row] + start, std::min(spec.size, rows.length(row) - start));
    expect_padded(rows, windows, mask, i, cells, 0);
    expect_equal("a length", lengths.integer_at(i), std::ssize(cells));
  }
}

PROPERTY("rows", 200, "padded batches hold every row once, and each as many as its limits allow") {
  const Rows rows(trial);
  const BatchLimits limits{.extra = trial.between(0, 2),
                           .narrowest = trial.pick({0, 0, 4}),
                           .widest = trial.pick({4, 1000}),
                           .rows = trial.skewed(1, 50),
                           .cells = trial.skewed(1, 900)};
  const BatchOrder order{trial.one_in(2), trial.bits(), trial.bits(1)};
  const TestArray& sorted = trial.output("rows", DType::kInt32, rows.size());
  const TestArray& bounds = trial.output("bounds", DType::kInt32, 2 * rows.size());
  Index count = 0;
  trial.run(
      [&](Context& context) { count = plan_padded_batches(context, rows.ragged, limits, order, sorted, bounds); });

  const auto cells_of = [&](Index row) { return std::min(rows.length(row) + limits.extra, limits.widest); };
  List wanted(rows.size());
  std::iota(wanted.begin(), wanted.end(), 0);
  std::ranges::sort(wanted, {}, [&](Index row) { return std::pair(cells_of(row), row); });
  List got;
  for (Index i = 0; i < rows.size(); ++i) got.push_back(sorted.integer_at(i));
  expect(std::ranges::is_permutation(got, wanted) && std::ranges::is_sorted(got, {}, cells_of), "the rows are sorted");
  expect(order.shuffle || got == wanted, "equal rows keep their order");

  std::vector<std::pair<Index, Index>> wanted_batches;
  for (Index i = 0; i < rows.size(); ++i) {
    const Index grown = i == 0 ? 0 : i + 1 - wanted_batches.back().first;
    const bool fits = grown <= limits.rows && grown * std::max(cells_of(wanted[i]), limits.narrowest) <= limits.cells;
    if (i == 0 || !fits) wanted_batches.emplace_back(i, i);
    ++wanted_batches.back().second;
  }
  std::vector<std::pair<Index, Index>> batches(count);
  for (Index i = 0; i < count; ++i) batches[i] = {bounds.integer_at(2 * i), bounds.integer_at(2 * i + 1)};
  if (order.shuffle) std::ranges::sort(batches);
  expect(batches == wanted_batches, "the batches are the greedy ones");
}

struct PackedCell {
  Scalar value;
  Index row;
  Index position;
  Index index;
};
using Sequence = std::vector<PackedCell>;

std::vector<Sequence> packed_twin(const Rows& rows, const Truncation& truncation, Index length, bool is_best_fit) {
  std::vector<Sequence> pieces;
  for (Index row = 0, total = 0; row < rows.size(); ++row) {
    Cells cells = rows.framed(rows.offsets[row], rows.length(row));
    for (Index entries = rows.length(row); entries > truncation.most_entries; --entries) {
      cells.erase(cells.begin() + rows.frame.prefix + (truncation.at_start ? 0 : entries - 1));
    }
    for (Index i = 0; i < std::ssize(cells); ++i, ++total) {
      if (i == 0 || (is_best_fit ? i : total) % length == 0) pieces.emplace_back();
      pieces.back().push_back({cells[i], row, std::ssize(pieces.back()), i});
    }
  }
  // Pieces of one length stay in their order.
  std::multimap<size_t, Sequence, std::greater<>> longest_first;
  for (const Sequence& piece : pieces) longest_first.emplace(is_best_fit ? piece.size() : 0, piece);
  std::vector<Sequence> sequences;
  for (const auto& entry : longest_first) {
    const Sequence& piece = entry.second;
    Sequence* best = nullptr;
    for (Sequence& sequence : sequences) {
      const bool has_room = std::ssize(sequence) + std::ssize(piece) <= length;
      if (has_room && (best == nullptr || sequence.size() > best->size())) best = &sequence;
    }
    if (best == nullptr) best = &sequences.emplace_back();
    best->insert(best->end(), piece.begin(), piece.end());
  }
  return sequences;
}

PROPERTY("rows", 400, "pack_rows lays the pieces end to end, or each into the fullest sequence with room") {
  const Rows rows(trial);
  const Index length = trial.skewed(1, 400);
  const bool is_best_fit = !trial.one_in(3);
  Truncation truncation;
  if (trial.one_in(2)) truncation = {std::max<Index>(length - rows.frame.extra(), 0), trial.one_in(2)};
  const std::vector<Sequence> wanted = packed_twin(rows, truncation, length, is_best_fit);
  const Index count = std::ssize(wanted);
  std::optional<Array> rests;
  const auto expect_count = [&](const std::optional<Array>& plan) {
    Index planned = 0;
    trial.run([&](Context& context) {
      planned = plan_packing(context, rows.ragged, truncation, rows.frame.extra(), length, plan);
    });
    expect_equal("the number of sequences", planned, count);
  };
  if (is_best_fit) {
    const TestArray& plan = trial.output("plan", DType::kInt32, rows.size());
    expect_count(plan);
    List order;
    for (Index i = 0; i < rows.size(); ++i) order.push_back(plan.integer_at(i));
    rests = trial.list("rests", DType::kInt32, order);
  } else {
    expect_count(std::nullopt);
  }
  const TestArray& values = table(trial, "out", rows.dtype, count, length);
  const TestArray& owners = table(trial, "rows", DType::kInt32, count, length);
  const TestArray& positions = table(trial, "positions", DType::kInt32, count, length);
  const TestArray* indices = trial.one_in(3) ? nullptr : &table(trial, "indices", DType::kInt32, count, length);
  PackedRows out{values, owners, positions, std::nullopt};
  if (indices != nullptr) out.indices = *indices;
  trial.run([&](Context& context) { pack_rows(context, rows.ragged, truncation, rows.frame, rests, out); });
  for (Index i = 0; i < count * length; ++i) {
    const Sequence& sequence = wanted[i / length];
    const PackedCell cell =
        i % length < std::ssize(sequence) ? sequence[i % length] : PackedCell{rows.frame.fill, -1, 0, -1};
    expect_copy(values, i, cell.value);
    expect_equal("a row", owners.integer_at(i), cell.row);
    expect_equal("a position", positions.integer_at(i), cell.position);
    if (indices != nullptr) expect_equal("an index", indices->integer_at(i), cell.index);
  }
}

TEST_CASE("pack_rows fails on offsets that leave the values, or that do not fill its result exactly") {
  const auto pack_until = [](int32_t end) {
    const int32_t values[6] = {};
    const int32_t offsets[2] = {0, end};
    int32_t cells[3][4];
    MemoryStorage value_storage(values);
    MemoryStorage offset_storage(offsets);
    MemoryStorage cell_storage(cells);
    const Ragged ragged{Array::dense(value_storage, DType::kInt32, Dims::of({6})),
                        Array::dense(offset_storage, DType::kInt32, Dims::of({2}))};
    const Array out = Array::dense(cell_storage, DType::kInt32, Dims::of({3, 2, 2}));
    Context context;
    pack_rows(context, ragged, {}, {.marks = ragged.values.rows(0, 0)}, std::nullopt,
              {out.row(0), out.row(1), out.row(2), std::nullopt});
    return context.status();
  };
  CHECK(pack_until(4) == Status::kOk);
  CHECK(pack_until(2) == Status::kBadValue);
  CHECK(pack_until(5) == Status::kTooLarge);
  CHECK(pack_until(7) == Status::kBadValue);
}

}  // namespace
}  // namespace ndwindow::test
