// Groups of rows: finding them, sorting rows by them, and fixed windows that stay within them.
#include "rolling/grouped/groups.hpp"

#include <cmath>
#include <map>

#include "missing.hpp"
#include "rolling/grouped/labels.hpp"
#include "rolling/grouped/numbering.hpp"
#include "rolling/grouped/sorted_rows.hpp"
#include "rolling/ops/missing.hpp"
#include "rolling/ops/pivots.hpp"
#include "support/property.hpp"
#include "support/statistics.hpp"
#include "support/windows.hpp"

namespace ndwindow::test {
namespace {

/// Labels from 0 up, and the rows sorted by them the slow way.
struct Labelled {
  std::vector<Index> labels;
  std::vector<Index> offsets{0};
  std::vector<Index> order;
  std::vector<Index> places;

  Labelled(Trial& trial, Index rows) : places(rows) {
    const Index count = trial.skewed(1, std::max<Index>(rows, 1));
    const Index run = trial.skewed(1, 30);
    Choices choices = trial.fork();
    for (Index row = 0; row < rows; ++row) {
      labels.push_back(row > 0 && !choices.one_in(run) ? labels.back() : choices.between(0, count - 1));
    }
    if (trial.one_in(2)) std::sort(labels.begin(), labels.end());
    if (trial.one_in(3)) std::reverse(labels.begin(), labels.end());
    std::map<Index, std::vector<Index>> members;
    for (Index row = 0; row < rows; ++row) members[labels[row]].push_back(row);
    for (Index row = 0; row < rows; ++row) {
      const std::vector<Index>& group = members[labels[row]];
      if (group[0] != row) continue;
      order.insert(order.end(), group.begin(), group.end());
      offsets.push_back(std::ssize(order));
    }
    for (Index place = 0; place < rows; ++place) places[order[place]] = place;
  }

  bool is_sorted() const { return std::is_sorted(order.begin(), order.end()); }
};

PROPERTY("groups", 400, "group_rows sorts rows stably, with the groups in order of first appearance") {
  const Index rows = trial.skewed(0, 300);
  const Labelled wanted(trial, rows);
  std::vector<Index> labels = wanted.labels;
  const Index base = trial.pick<Index>({0, -150, INT32_MIN + 1, INT32_MAX - 400});
  for (Index& label : labels) label += base;
  const TestArray& list = trial.list("labels", trial.pick({DType::kInt32, DType::kInt64}), labels);
  const TestArray& offsets = trial.output("offsets", DType::kInt32, rows + 1);
  const TestArray& places = trial.output("places", DType::kInt32, rows);
  FoundGroups found;
  trial.run([&](Context& context) { found = group_rows(context, list, offsets, places); });
  expect(!found.is_declined && found.are_adjacent == wanted.is_sorted(), "it tells whether the groups are adjacent");
  expect_equal("the count", found.count, std::ssize(wanted.offsets) - 1);
  expect_list("offsets", offsets, wanted.offsets);
  if (!found.are_adjacent) expect_list("places", places, wanted.places);
}

PROPERTY("groups", 10, "group_rows declines labels that int32 cannot tell apart, or that need a huge table") {
  const Index far = trial.pick<Index>({1000000, Index{1} << 40, -(Index{1} << 40)});
  const TestArray& labels = trial.list("labels", DType::kInt64, {far, 0, far + 1, 0});
  const TestArray& offsets = trial.output("offsets", DType::kInt32, 5);
  const TestArray& places = trial.output("places", DType::kInt32, 4);
  FoundGroups found;
  trial.run([&](Context& context) { found = group_rows(context, labels, offsets, places); });
  expect(found.is_declined, "it declines");
}

PROPERTY("groups", 300, "number_labels numbers equal labels alike, in order of first appearance") {
  const Index rows = trial.skewed(0, 600);
  const TestArray& labels = trial.input("labels", real_dtype(trial), Dims::of({rows}));
  TestArray& nulls = trial.blank("nulls", DType::kUint8, labels.shape);
  const bool has_nulls = trial.one_in(2);
  Choices choices = trial.fork();
  for (Index row = 0; row < rows; ++row) nulls.set(row, Scalar::of(Index{has_nulls && choices.one_in(9)}));
  const auto are_equal = [&](Index a, Index b) {
    if (nulls.integer_at(a) + nulls.integer_at(b) > 0) return nulls.integer_at(a) == nulls.integer_at(b);
    if (is_integer(labels.dtype)) return whole(labels.at(a)) == whole(labels.at(b));
    return real(labels.at(a)) == real(labels.at(b)) ||
           (std::isnan(real(labels.at(a))) && std::isnan(real(labels.at(b))));
  };
  std::vector<Index> wanted;
  for (Index row = 0, count = 0; row < rows; ++row) {
    Index first = 0;
    while (!are_equal(first, row)) ++first;
    wanted.push_back(first < row ? wanted[first] : count++);
  }
  const TestArray& numbers = trial.output("numbers", DType::kInt32, rows);
  const std::optional<Array> flags = has_nulls ? std::optional<Array>(nulls) : std::nullopt;
  const Index seed = trial.between(0, 1000);
  trial.run([&](Context& context) { number_labels(context, labels, flags, seed, numbers); });
  expect_list("numbers", numbers, wanted);
}

PROPERTY("groups", 200, "distances_to_pivots keeps every distance within a group's column exact") {
  const Dims shape = Dims::of({trial.skewed(1, 200), trial.skewed(1, 40)});
  const Index split = trial.between(1, shape[0]);
  const TestArray& offsets = trial.list("offsets", DType::kInt32, {0, split, shape[0]});
  TestArray& x = trial.blank("x", DType::kInt64, shape);
  const Index spread = trial.pick({Index{9}, kMaxIndex + 1});
  Choices choices = trial.fork();
  for (Index i = 0; i < x.size(); ++i) {
    const Index series = i % shape[1] + (i / shape[1] < split ? 0 : 1);
    x.set(i, Scalar::of((series % 2 == 0 ? INT64_MIN : INT64_MAX - spread - series) + choices.between(0, spread)));
  }
  const TestArray& distances = trial.output("distances", DType::kFloat64, shape);
  bool exceeds = false;
  trial.run([&](Context& context) {
    exceeds = exceeds_float64(context, x);
    distances_to_pivots(context, x, 1, offsets, std::nullopt, distances);
  });
  expect(exceeds, "it exceeds float64");
  for (Index i = 0; i < x.size(); ++i) {
    const Index first = i % shape[1] + (i / shape[1] < split ? 0 : split * shape[1]);
    expect_equal("a distance", distances.integer_at(i) - distances.integer_at(first),
                 x.integer_at(i) - x.integer_at(first));
  }
}

PROPERTY("groups", 300, "copy_marking_missing gives NaN for the value that stands for missing ones, and for no other") {
  const Dims shape = trial.shape(trial.pick({1, 2, 3}), trial.one_in(15) ? 3000 : 100);
  const TestArray& x = trial.input("x", evenly_real_dtype(trial), shape);
  Statistic marking;
  if (x.size() > 0 && !trial.one_in(5)) {
    marking.missing = converted(x.at(trial.between(0, x.size() - 1)), trial.pick({x.dtype, DType::kFloat64}));
    trial.note("missing", *marking.missing);
  }
  const TestArray& out = trial.output("out", DType::kFloat64, shape);
  trial.run([&](Context& context) { copy_marking_missing(context, x, marking.missing, out); });
  for (Index i = 0; i < x.size(); ++i) expect_result(out, i, {real(unless_missing(x.at(i), marking))}, std::nullopt);
}

PROPERTY("groups", 200, "reorder_rows copies rows of any width both ways") {
  const TestArray& from = trial.input("from", real_dtype(trial), trial.shape(trial.between(1, 3), 300));
  const Labelled rows(trial, from.shape[0]);
  const TestArray& places = trial.list("places", DType::kInt32, rows.places);
  const TestArray& to = trial.output("to", from.dtype, from.shape);
  const Toward direction = trial.pick({Toward::kSorted, Toward::kOriginal});
  trial.run([&](Context& context) { reorder_rows(context, from, places, direction, to); });
  const std::vector<Index>& sources = direction == Toward::kSorted ? rows.order : rows.places;
  const Index pitch = from.row(0).size();
  for (Index i = 0; i < to.size(); ++i) expect_copy(to, i, from.at(sources[i / pitch] * pitch + i % pitch));
}

PROPERTY("groups", 1500, "rolling_groups rolls each group as an array of its own") {
  const Dims shape = trial.shape(trial.pick({1, 1, 1, 2, 3}), trial.one_in(30) ? 6000 : 200);
  const Texture wildest = trial.one_in(3) ? Texture::kBits : Texture::kSpikes;
  const TestArray& x = trial.input("x", real_dtype(trial), shape, wildest);
  const Labelled groups(trial, shape[0]);
  const TestArray& offsets = trial.list("offsets", DType::kInt32, groups.offsets);
  std::optional<Array> places;
  if (!groups.is_sorted()) places = trial.list("places", DType::kInt32, groups.places);
  AxisWindows windows{.size = trial.skewed(1, 40), .dilation = trial.one_in(4) ? trial.between(2, 5) : 1};
  windows.before = trial.one_in(3) ? trial.between(-20, windows.span() + 20) : trial.between(0, windows.span() - 1);
  trial.note("size", windows.size, "dilation", windows.dilation, "before", windows.before);

  Statistic statistic =
      choose_statistic(trial, trial.one_in(4) ? paired_reducer(trial) : plain_reducer(trial), windows.size);
  const bool has_y = statistic.is_paired() && (statistic.reducer != Reducer::kSlope || trial.one_in(2));
  const TestArray* y = has_y ? &trial.input("y", real_dtype(trial), shape, wildest) : nullptr;
  if (y != nullptr) statistic.other = *y;
  if (x.size() > 0 && trial.one_in(5)) statistic.missing = x.at(trial.between(0, x.size() - 1));
  const TestArray& out =
      trial.output("out", result_dtype(trial, statistic.is_position() ? DType::kFloat64 : x.dtype), shape);
  statistic.empty = choose_empty(trial, out.dtype);
  Outside outside{{1, Boundary::kMissing}, Scalar::of(kNaN)};
  if (trial.one_in(2)) {
    outside = choose_outside(trial, traits_of(statistic.reducer).gives == Gives::kValue ? out.dtype : DType::kFloat64);
  }
  const Outcome outcome = trial.attempt(
      [&](Context& context) { rolling_groups(context, x, offsets, places, windows, outside, statistic, out); });

  const Index pitch = x.row(0).size();
  const auto estimate = [&](Index position) {
    const Index place = groups.places[position / pitch];
    const auto end = std::upper_bound(groups.offsets.begin(), groups.offsets.end(), place);
    std::vector<WindowCell> cells;
    for (Index j = 0; j < windows.size; ++j) {
      const Index at = windows.start(place) + j * windows.dilation;
      const Index cell = cell_read(outside.on(0), end[0] - end[-1], at - end[-1]);
      WindowCell item{outside.fill, statistic.first_position + at, 1,
                      y != nullptr ? real(outside.fill) : static_cast<double>(at)};
      if (cell != kFill) {
        item.value = unless_missing(x.at(groups.order[end[-1] + cell] * pitch + position % pitch), statistic);
        if (y != nullptr)
          item.other = real(unless_missing(y->at((end[-1] + cell) * pitch + position % pitch), statistic));
      }
      cells.push_back(item);
    }
    return estimate_statistic(statistic, cells, x.dtype, out.dtype);
  };
  expect_results(outcome, out, statistic.empty, estimate, 1 + out.size() * windows.size / 3000);
}

}  // namespace
}  // namespace ndwindow::test
