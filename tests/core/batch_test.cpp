// Training data: batches of parallel streams, the index of samples, and the shuffle.
#include <cmath>

#include "batch/batches.hpp"
#include "batch/permutation.hpp"
#include "batch/samples.hpp"
#include "support/property.hpp"

namespace ndwindow::test {
namespace {

/// `rows` rows, mostly of one element.
Dims choose_rows(Trial& trial, Index rows) {
  Dims shape = Dims::of({rows});
  for (const Index length : trial.shape(trial.pick({0, 0, 1, 2}), 8)) shape.push(length);
  return shape;
}

PROPERTY("batches", 400, "a batch is a stretch of every stream, and y is one place on as `wrap` says") {
  const BatchSpec spec{trial.skewed(1, 8), trial.skewed(1, trial.one_in(10) ? 300 : 10), trial.up_to(Wrap::kNone)};
  const Index batch_rows = spec.batch_size * spec.seq_length;
  const Index rows = trial.between(0, 3) * batch_rows + trial.skewed(0, batch_rows);
  Index count = 0;
  while ((count + 1) * batch_rows + (spec.wrap == Wrap::kNone ? 1 : 0) <= rows) ++count;
  expect_equal("the count", batch_count(spec, rows), count);
  if (count == 0) return;

  const TestArray& data = trial.input("data", any_dtype(trial), choose_rows(trial, rows));
  Dims shape = Dims::of({spec.batch_size, spec.seq_length});
  for (const Index length : data.row(0).shape) shape.push(length);
  const TestArray& x = trial.output("x", target_dtype(trial, data.dtype), shape);
  const TestArray& y = trial.output("y", x.dtype, shape);
  const Index batch = trial.between(0, count - 1);
  trial.note("batch", batch, "of", count, "wrap", spec.wrap);
  trial.run([&](Context& context) { cut_batch(context, data, spec, batch, x, y); });

  const Index cells = data.row(0).size();
  const Index stream_rows = count * spec.seq_length;
  for (Index i = 0, size = x.size(); i < size; ++i) {
    const Index stream_start = i / cells / spec.seq_length * stream_rows;
    const Index row = stream_start + batch * spec.seq_length + i / cells % spec.seq_length;
    Index next = row + 1;
    if (spec.wrap == Wrap::kRow && next == stream_start + stream_rows) next = stream_start;
    if (spec.wrap == Wrap::kStream && next == count * batch_rows) next = 0;
    expect_copy(x, i, data.at(row * cells + i % cells));
    expect_copy(y, i, data.at(next * cells + i % cells));
  }
}

/// The start and stop of each run of marked rows.
std::vector<Index> runs_of(const std::vector<Index>& marks) {
  std::vector<Index> runs;
  for (Index row = 0, rows = std::ssize(marks); row <= rows; ++row) {
    if ((row < rows && marks[row] != 0) != (row > 0 && marks[row - 1] != 0)) runs.push_back(row);
  }
  return runs;
}

PROPERTY("batches", 300, "find_gaps lists each run of rows that hold a NaN") {
  const TestArray& x = trial.input("x", any_dtype(trial), choose_rows(trial, trial.skewed(0, 1000)));
  std::vector<Index> marks(x.shape[0]);
  for (Index i = 0, size = x.size(); i < size; ++i) {
    if (std::isnan(real(x.at(i))) || std::isnan(imaginary(x.at(i)))) marks[i / (size / x.shape[0])] = 1;
  }
  const TestArray& gaps = trial.output("gaps", DType::kFloat64, x.shape[0] + 1);
  Index count = 0;
  trial.run([&](Context& context) { count = find_gaps(context, x, gaps); });
  expect_equal("the count", count, std::ssize(runs_of(marks)));
  expect_list("gaps", gaps, runs_of(marks));
}

std::vector<Index> choose_marks(Trial& trial, Index rows) {
  std::vector<Index> marks(rows);
  const Index spacing = trial.pick<Index>({kMaxIndex, 6, 40});
  Choices choices = trial.fork();
  for (Index& mark : marks) mark = choices.one_in(spacing) ? 1 : 0;
  return marks;
}

PROPERTY("batches", 300, "samples start every step within a range, avoid the gaps, and come once each in any order") {
  // The longest have more runs than are held in memory at once.
  const bool is_long = trial.one_in(25);
  const Index rows = is_long ? 12000 : trial.between(0, 120);
  const SampleSpec spec{trial.skewed(1, is_long ? 2 : 8), trial.skewed(0, 8), trial.skewed(0, 3), trial.skewed(1, 4)};
  trial.note("input", spec.input_length, "target", spec.target_offset, spec.target_length, "step", spec.step);
  const std::vector<Index> input_marks = choose_marks(trial, rows);
  const std::vector<Index> target_marks = spec.target_length > 0 ? choose_marks(trial, rows) : std::vector<Index>(rows);
  const auto is_clear = [](const std::vector<Index>& marks, Index start, Index length) {
    return std::count(marks.data() + start, marks.data() + start + length, 1) == 0;
  };
  std::vector<Index> ranges;
  std::vector<Index> wanted;
  const Index longest = is_long ? 30 : trial.between(1, rows);
  Choices choices = trial.fork();
  for (Index start = trial.between(0, 3); start < rows; start = ranges.back() + choices.between(0, 2)) {
    ranges.push_back(start);
    ranges.push_back(std::min(start + choices.between(1, longest), rows));
    for (; start + std::max(spec.input_length, spec.target_offset + spec.target_length) <= ranges.back();
         start += spec.step) {
      if (!is_clear(input_marks, start, spec.input_length)) continue;
      if (is_clear(target_marks, start + spec.target_offset, spec.target_length)) wanted.push_back(start);
    }
  }
  const SampleBounds bounds{trial.list("ranges", DType::kFloat64, ranges),
                            trial.list("input gaps", DType::kFloat64, runs_of(input_marks)),
                            trial.list("target gaps", DType::kFloat64, runs_of(target_marks))};
  const Index room = bounds.ranges.size() + bounds.input_gaps.size() + bounds.target_gaps.size() + 2;
  const TestArray& index = trial.output("index", DType::kFloat64, room);
  Index entries = 0;
  trial.run([&](Context& context) { entries = index_samples(context, bounds, spec, index); });
  const Index total = std::ssize(wanted);
  expect_equal("the total", index.integer_at(entries - 2), total);

  const SampleOrder order{trial.one_in(2), trial.bits(), trial.bits(1)};
  const Permutation permutation(total, order.seed, order.epoch);
  const Index stride = trial.skewed(1, 4) * (is_long && order.shuffle ? trial.pick({20, 3000}) : 1);
  const Index first = trial.between(0, stride - 1);
  std::vector<Index> shard;
  for (Index place = first; place < total; place += stride)
    shard.push_back(wanted[order.shuffle ? permutation(place) : place]);
  const TestArray& starts = trial.output("starts", DType::kFloat64, std::ssize(shard));
  trial.run([&](Context& context) {
    sample_starts(context, index.rows(0, entries), spec.step, order, first, stride, starts);
  });
  expect_list("starts", starts, shard);
}

PROPERTY("batches", 200, "a permutation visits every position once") {
  const Index count =
      trial.one_in(3) ? (Index{1} << trial.between(1, 12)) + trial.between(-1, 1) : trial.skewed(1, 3000);
  const Permutation permutation(count, trial.bits(), trial.bits(1));
  std::vector<Index> visits(count);
  for (Index position = 0; position < count; ++position) {
    const Index place = permutation(position);
    expect(place >= 0 && place < count && ++visits[place] == 1, "each place is new and below the count");
  }
}

TEST_CASE("a permutation of the largest count reaches its upper and lower half alike") {
  const Permutation permutation(kMaxIndex, 1, 0);
  int upper = 0;
  for (Index position = 0; position < 1000; ++position) {
    REQUIRE(permutation(position) < kMaxIndex);
    upper += permutation(position) > kMaxIndex / 2 ? 1 : 0;
  }
  CHECK(std::abs(upper - 500) < 80);
}

TEST_CASE("all 24 orders of four samples are about equally likely, over seeds and over epochs") {
  for (const bool varies_epoch : {false, true}) {
    constexpr int kEach = 100;
    int tallies[64] = {};
    for (int i = 0; i < 24 * kEach; ++i) {
      const Permutation permutation(4, varies_epoch ? 7 : i, varies_epoch ? i : 0);
      ++tallies[permutation(0) * 16 + permutation(1) * 4 + permutation(2)];
    }
    double chi_square = 0;
    for (const int tally : tallies) chi_square += tally == 0 ? 0 : std::pow(tally - kEach, 2) / kEach;
    CHECK(std::count(tallies, tallies + 64, 0) == 64 - 24);
    CHECK(chi_square < 60);  // With 23 degrees of freedom, chance exceeds this less than once in 10,000.
  }
}

}  // namespace
}  // namespace ndwindow::test
