// Windows of time: which rows they hold, and every reducer over them.
#include "rolling/ranged/times.hpp"

#include <cmath>

#include "rolling/ranged/ranges.hpp"
#include "support/property.hpp"
#include "support/statistics.hpp"

namespace ndwindow::test {
namespace {

/// Times that ascend within each group, with ties. Each is `base` and a whole number of ticks, so ages are exact.
struct Timeline {
  std::vector<Index> groups{0};
  std::vector<Index> ticks;
  double tick;
  TestArray* times;

  explicit Timeline(Trial& trial) {
    const DType dtype = trial.pick({DType::kFloat64, DType::kInt64, DType::kUint64, DType::kInt32, DType::kFloat32});
    const Index largest_gap = trial.skewed(1, 10);
    Choices choices = trial.fork();
    for (Index count = trial.between(1, 3); count > 0; --count) {
      Index now = trial.between(0, 20);
      for (Index rows = trial.one_in(40) ? 600 : trial.between(0, 12); rows > 0; --rows) {
        ticks.push_back(now += choices.between(0, largest_gap));
      }
      groups.push_back(std::ssize(ticks));
    }
    tick = is_integer(dtype) ? 1 : 0.25;
    // Beyond 2^53, and across zero and the sign bit.
    Whole base = trial.pick({0, -30});
    if (dtype == DType::kInt64) base = trial.pick<Whole>({-30, INT64_MIN, INT64_MAX - 7000});
    if (dtype == DType::kUint64) base = trial.pick<Whole>({0, INT64_MAX - 30, UINT64_MAX - 7000});
    times = &trial.blank("times", dtype, Dims::of({groups.back()}));
    for (Index row = 0; row < groups.back(); ++row) {
      const Whole time = base + ticks[row];
      times->set(row, is_integer(dtype) ? whole_element(dtype, time) : Scalar::of(static_cast<double>(time) * tick));
      if (groups.back() <= 24) append(trial.notes, times->at(row));
    }
    trial.note("are the times");
  }

  bool holds(const TimeSpec& spec, Index row, Index other) const {
    const double age = static_cast<double>(ticks[row] - ticks[other]) * tick;
    if (age < 0 || (age == 0 && !spec.holds_end) || (other > row && !spec.holds_later_ties)) return false;
    return spec.holds_start ? age <= real(spec.span) : age < real(spec.span);
  }
};

PROPERTY("rolling", 500, "a window of time holds the rows of its group whose age is within the span") {
  const Timeline line(trial);
  const double span =
      trial.one_in(10) ? trial.pick({0.0, 1e-300, 1e30, kInfinity}) : static_cast<double>(trial.skewed(0, 200)) / 4;
  const TimeSpec spec{element(trial.one_in(3) ? DType::kUint64 : DType::kFloat64, span), trial.one_in(2),
                      trial.one_in(2), trial.one_in(2)};
  trial.note("span", spec.span, "holds start", spec.holds_start, "end", spec.holds_end, "ties", spec.holds_later_ties);
  const TestArray& groups = trial.list("groups", DType::kInt32, line.groups);
  const TestArray& starts = trial.output("starts", DType::kInt32, line.times->shape);
  const TestArray& stops = trial.output("stops", DType::kInt32, line.times->shape);
  trial.run([&](Context& context) { time_ranges(context, *line.times, groups, spec, starts, stops); });

  Range previous;
  for (size_t group = 0; group + 1 < line.groups.size(); ++group) {
    for (Index row = line.groups[group]; row < line.groups[group + 1]; ++row) {
      const Range got{starts.integer_at(row), stops.integer_at(row)};
      expect(got.start >= previous.start && got.stop >= previous.stop, "neither list falls");
      expect(line.groups[group] <= got.start && got.start <= got.stop && got.stop <= line.groups[group + 1],
             "a window lies in its group");
      // Times ascend, so a range is right if the rows on both sides of its ends are.
      for (const Index other : {got.start - 1, got.start, got.stop - 1, got.stop, row - 1, row}) {
        if (other < line.groups[group] || other >= line.groups[group + 1]) continue;
        if (line.holds(spec, row, other) == (other >= got.start && other < got.stop)) continue;
        mismatch("the window of row", row, "is from", got.start, "to", got.stop, "which is wrong about row", other);
      }
      previous = got;
    }
  }
}

PROPERTY("rolling", 100, "time_ranges names the row of a time that is not finite, or is before the one above it") {
  const Index rows = trial.skewed(2, 1200);
  const Index bad = trial.between(1, rows - 1);
  const DType dtype = trial.pick({DType::kFloat64, DType::kInt64, DType::kUint64});
  TestArray& times = trial.blank("times", dtype, Dims::of({rows}));
  for (Index row = 0; row < rows; ++row) times.set(row, Scalar::of(1 + row / 2));
  times.set(bad, Scalar::of(is_integer(dtype) ? 0 : trial.pick({0.5, kNaN, kInfinity, -kInfinity})));
  const TestArray& groups = trial.list("groups", DType::kInt32, {0, rows});
  const TestArray& starts = trial.output("starts", DType::kInt32, rows);
  const TestArray& stops = trial.output("stops", DType::kInt32, rows);
  const Outcome outcome =
      trial.attempt([&](Context& context) { time_ranges(context, times, groups, {Scalar::of(2.0)}, starts, stops); });
  outcome.expect_status(Status::kBadValue);
  expect_equal("the row", outcome.detail, bad);
}

PROPERTY("rolling", 1200, "every reducer is as accurate over ranges that grow, shrink, jump and are empty") {
  const Dims shape = trial.shape(trial.pick({1, 1, 1, 2, 3}), trial.one_in(40) ? 12000 : 150);
  const TestArray& x = trial.input("x", real_dtype(trial), shape, trial.one_in(3) ? Texture::kBits : Texture::kSpikes);
  // A stream asks only for the windows of its newest rows.
  const Index count = trial.one_in(4) ? trial.between(0, shape[0]) : shape[0];
  const Index longest = trial.skewed(1, shape[0]);
  const Index jump_spacing = trial.pick({3, 20, 1000});
  std::vector<Index> starts(count);
  std::vector<Index> stops(count);
  Choices choices = trial.fork();
  for (Index i = 0, start = 0, stop = shape[0] - count; i < count; ++i) {
    stops[i] = stop = std::min(stop + choices.between(0, 2), shape[0]);
    start = std::max(start, stop - longest);
    starts[i] = start = choices.one_in(jump_spacing) ? choices.between(start, stop) : start;
  }
  const TestArray& start_list = trial.list("starts", DType::kInt32, starts);
  const TestArray& stop_list = trial.list("stops", DType::kInt32, stops);
  Statistic statistic = choose_statistic(trial, trial.up_to(Reducer::kQuantile), trial.one_in(3) ? longest : 1);
  Dims out_shape = shape;
  out_shape[0] = count;
  const TestArray& out = trial.output("out", result_dtype(trial, x.dtype), out_shape);
  statistic.empty = choose_empty(trial, out.dtype);
  const Outcome outcome =
      trial.attempt([&](Context& context) { rolling_ranges(context, x, start_list, stop_list, statistic, out); });

  const Index columns = x.row(0).size();
  const auto estimate = [&](Index position) {
    std::vector<WindowCell> cells;
    cells.reserve(longest);
    for (Index row = starts[position / columns]; row < stops[position / columns]; ++row) {
      cells.push_back({x.at(row * columns + position % columns), statistic.first_position + row});
    }
    return estimate_statistic(statistic, cells, x.dtype, out.dtype);
  };
  expect_results(outcome, out, statistic.empty, estimate, 1 + out.size() * longest / 4000);
}

}  // namespace
}  // namespace ndwindow::test
