// Windows and buckets of time: which rows they hold, and every reducer over them.
#include "rolling/ranged/times.hpp"

#include <cmath>
#include <tuple>

#include "missing.hpp"
#include "rolling/ranged/ranges.hpp"
#include "support/property.hpp"
#include "support/statistics.hpp"

namespace ndwindow::test {
namespace {

/// Times that ascend within each group, with ties. Each is `base` and a whole number of ticks, so the twin's ages are
/// exact. Floats count in quarters, or in tenths, which are right only to within `rounding`.
struct Timeline {
  std::vector<Index> groups{0};
  std::vector<Index> ticks;
  double ticks_per_unit;
  double rounding = 0;
  Index latest;
  Whole base;
  TestArray* times;

  explicit Timeline(Trial& trial) {
    const DType dtype = trial.pick({DType::kFloat64, DType::kInt64, DType::kUint64, DType::kInt32, DType::kFloat32});
    const Index largest_gap = trial.skewed(1, 10);
    Choices choices = trial.fork();
    for (Index count = trial.between(1, 3); count > 0; --count) {
      Index now = trial.between(0, 20);
      for (Index rows = trial.one_in(40) ? 600 : trial.skewed(0, 60); rows > 0; --rows) {
        ticks.push_back(now += choices.between(0, largest_gap));
      }
      groups.push_back(std::ssize(ticks));
    }
    ticks_per_unit = is_integer(dtype) ? 1 : trial.pick({4, 10});
    if (ticks_per_unit == 10) rounding = dtype == DType::kFloat32 ? 0x1p-22 : 0x1p-51;
    latest = ticks.empty() ? 0 : *std::max_element(ticks.begin(), ticks.end());
    // Beyond 2^53, and across zero and the sign bit.
    base = trial.pick({0, -30, 5000});
    if (dtype == DType::kInt64) base = trial.pick<Whole>({-30, INT64_MIN, INT64_MAX - latest});
    if (dtype == DType::kUint64) base = trial.pick<Whole>({0, INT64_MAX - 30, UINT64_MAX - latest});
    times = &trial.blank("times", dtype, Dims::of({groups.back()}));
    for (Index row = 0; row < groups.back(); ++row) {
      times->set(row, time_at(ticks[row]));
      if (groups.back() <= 24) append(trial.notes, times->at(row));
    }
    trial.note("are the times");
  }

  Scalar time_at(Index count) const {
    const Whole time = base + count;
    if (is_integer(times->dtype)) return whole_element(times->dtype, time);
    return element(times->dtype, static_cast<double>(time) / ticks_per_unit);
  }

  bool holds(const TimeSpec& spec, Index row, Index other) const {
    const double age = static_cast<double>(ticks[row] - ticks[other]) / ticks_per_unit;
    if (spec.is_centered) {
      const double half = real(spec.span) / 2;
      return (spec.holds_start ? age <= half : age < half) && (spec.holds_end ? -age <= half : -age < half);
    }
    if (age < 0 || (age == 0 && !spec.holds_end) || (other > row && !spec.holds_later_ties)) return false;
    return spec.holds_start ? age <= real(spec.span) : age < real(spec.span);
  }
};

PROPERTY("times", 1000, "a window of time holds the rows of its group whose age is within the span") {
  const Timeline line(trial);
  const double span = trial.one_in(10) ? trial.pick({0.0, 1e-300, 1e30, kInfinity})
                                       : static_cast<double>(trial.skewed(0, 200)) / std::max(line.ticks_per_unit, 4.0);
  const TimeSpec spec{element(trial.one_in(3) ? DType::kUint64 : DType::kFloat64, span),
                      trial.one_in(2),
                      trial.one_in(2),
                      trial.one_in(2),
                      trial.one_in(3),
                      line.rounding};
  trial.note("span", spec.span, "holds start", spec.holds_start, "end", spec.holds_end, "ties", spec.holds_later_ties,
             "centered", spec.is_centered);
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

PROPERTY("times", 100, "windows and buckets name the row of a time that is not finite, or is before the one above it") {
  const Index rows = trial.skewed(2, 1200);
  const Index bad = trial.between(1, rows - 1);
  const DType dtype = trial.pick({DType::kFloat64, DType::kInt64, DType::kUint64});
  TestArray& times = trial.blank("times", dtype, Dims::of({rows}));
  for (Index row = 0; row < rows; ++row) times.set(row, Scalar::of(1 + row / 2));
  times.set(bad, Scalar::of(is_integer(dtype) ? 0 : trial.pick({0.5, kNaN, kInfinity, -kInfinity})));
  const TestArray& groups = trial.list("groups", DType::kInt32, {0, rows});
  const TestArray& starts = trial.output("starts", DType::kInt32, rows);
  const TestArray& stops = trial.output("stops", DType::kInt32, rows);
  // The buckets may end before the bad row, and their edges may be integers of the other sign.
  const DType clock = is_integer(dtype) ? trial.pick({DType::kInt64, DType::kUint64}) : dtype;
  const TestArray& edges = trial.list("edges", clock, {0, trial.between(1, rows)});
  const int kind = trial.pick({0, 1, 2, 3});
  const Outcome outcome = trial.attempt([&](Context& context) {
    if (kind == 0) return time_ranges(context, times, groups, {Scalar::of(2.0)}, starts, stops);
    if (kind == 1)
      return find_sessions(context, times, groups, Scalar::of(kInfinity), 0, starts, Array(stops).rows(0, 2));
    if (kind == 2) return check_times(context, times, groups);
    time_extent(context, times, groups);
    find_times(context, times, groups, std::nullopt, false, {edges, Array(starts).rows(0, 2)}, std::nullopt);
  });
  outcome.expect_status(Status::kBadValue);
  expect_equal("the row", outcome.detail, bad);
}

PROPERTY("times", 400, "find_times gives the first row of a group beyond each bound, shared or the group's own") {
  const Timeline line(trial);
  const bool are_shared = trial.one_in(2);
  const Index widest = trial.skewed(1, 200);
  Choices choices = trial.fork();
  std::vector<Index> ticks;
  std::vector<Index> offsets{0};
  while (offsets.size() < (are_shared ? 2 : line.groups.size())) {
    for (Index tick = choices.between(0, line.latest); tick <= line.latest && !choices.one_in(100);) {
      ticks.push_back(tick);
      tick += choices.between(0, widest);
    }
    offsets.push_back(std::ssize(ticks));
  }
  const DType clock = line.times->width() == 8 ? line.times->dtype : DType::kFloat64;
  TestArray& bounds = trial.blank("bounds", clock, Dims::of({offsets.back()}));
  for (Index k = 0; k < bounds.size(); ++k) bounds.set(k, line.time_at(ticks[k]));
  const bool passes_equal = trial.one_in(2);

  std::vector<Index> wanted;
  for (size_t group = 0; group + 1 < line.groups.size(); ++group) {
    const size_t owner = are_shared ? 0 : group;
    for (Index k = offsets[owner]; k < offsets[owner + 1]; ++k) {
      Index row = line.groups[group];
      while (row < line.groups[group + 1] && line.ticks[row] < ticks[k] + (passes_equal ? 1 : 0)) ++row;
      wanted.push_back(row);
    }
  }
  const TestArray& groups = trial.list("groups", DType::kInt32, line.groups);
  std::optional<Array> owned;
  if (!are_shared) owned = trial.list("bound offsets", DType::kInt32, offsets);
  const TestArray& rows = trial.output("rows", DType::kInt32, std::ssize(wanted));
  const TestArray& again = trial.output("again", DType::kInt32, rows.size());
  TimeExtent extent;
  trial.run([&](Context& context) {
    extent = time_extent(context, *line.times, groups);
    find_times(context, *line.times, groups, owned, passes_equal, {bounds, rows}, TimeSearch{bounds, again});
  });
  for (const Index time : line.ticks) {
    expect(line.ticks[extent.earliest] <= time && time <= line.ticks[extent.latest], "the extent holds every time");
  }
  expect_list("rows", rows, wanted);
  expect_list("the second search's rows", again, wanted);
}

PROPERTY("times", 400, "a session starts with its group, and after each pause that is longer than the gap") {
  const Timeline line(trial);
  const Index gap = trial.between(0, 10);
  std::vector<Index> wanted_rows;
  std::vector<Index> wanted_offsets{0};
  for (size_t group = 0; group + 1 < line.groups.size(); ++group) {
    for (Index row = line.groups[group]; row < line.groups[group + 1]; ++row) {
      if (row == line.groups[group] || line.ticks[row] - line.ticks[row - 1] > gap) wanted_rows.push_back(row);
    }
    wanted_offsets.push_back(std::ssize(wanted_rows));
  }
  wanted_rows.push_back(line.groups.back());
  const TestArray& groups = trial.list("groups", DType::kInt32, line.groups);
  const TestArray& rows = trial.output("first rows", DType::kInt32, std::ssize(wanted_rows));
  const TestArray& offsets = trial.output("session offsets", DType::kInt32, groups.size());
  const Scalar length = Scalar::of(static_cast<double>(gap) / line.ticks_per_unit);
  trial.run(
      [&](Context& context) { find_sessions(context, *line.times, groups, length, line.rounding, rows, offsets); });
  expect_list("first rows", rows, wanted_rows);
  expect_list("session offsets", offsets, wanted_offsets);
}

PROPERTY("times", 300, "sort_times sorts each group stably, and puts the rows without a time last") {
  const TestArray& times = trial.input("times", real_dtype(trial), Dims::of({trial.skewed(0, 300)}));
  std::vector<Index> offsets{0};
  while (offsets.back() < times.size()) offsets.push_back(trial.between(offsets.back() + 1, times.size()));
  const TestArray& groups = trial.list("groups", DType::kInt32, offsets);
  const TestArray& order = trial.output("order", DType::kInt32, times.size());
  const TestArray& kept = trial.output("kept", DType::kInt32, groups.size());
  trial.run([&](Context& context) { sort_times(context, times, groups, order, kept); });

  std::vector<Index> rows;
  std::vector<Index> missing;
  std::vector<Index> kept_offsets{0};
  for (size_t group = 0; group + 1 < offsets.size(); ++group) {
    for (Index row = offsets[group]; row < offsets[group + 1]; ++row) {
      (std::isnan(real(times.at(row))) ? missing : rows).push_back(row);
    }
    std::sort(rows.begin() + kept_offsets.back(), rows.end(), [&](Index a, Index b) {
      if (is_integer(times.dtype)) return std::pair(whole(times.at(a)), a) < std::pair(whole(times.at(b)), b);
      return std::pair(real(times.at(a)), a) < std::pair(real(times.at(b)), b);
    });
    kept_offsets.push_back(std::ssize(rows));
  }
  rows.insert(rows.end(), missing.begin(), missing.end());
  expect_list("order", order, rows);
  expect_list("kept", kept, kept_offsets);
}

PROPERTY("times", 2500, "every reducer is as accurate over ranges that grow, shrink, jump, are empty or are disjoint") {
  const Dims shape = trial.shape(trial.pick({1, 1, 1, 2, 3}), trial.one_in(40) ? 12000 : 150);
  const TestArray& x = trial.input("x", real_dtype(trial), shape, trial.one_in(3) ? Texture::kBits : Texture::kSpikes);
  const bool are_disjoint = trial.one_in(3);
  // A stream asks only for the windows of its newest rows.
  Index count = are_disjoint || trial.one_in(4) ? trial.skewed(0, shape[0]) : shape[0];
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
  if (trial.one_in(4)) {
    // Hopping windows: only some of those.
    const Index hop = trial.between(2, 60);
    count = ceil_div(count, hop);
    for (Index i = 0; i < count; ++i) std::tie(starts[i], stops[i]) = std::pair(starts[i * hop], stops[i * hop]);
    starts.resize(count);
    stops.resize(count);
  }
  for (Index i = 0, stop = 0; i < count && are_disjoint; ++i) {
    starts[i] = std::min(stop + (choices.one_in(jump_spacing) ? choices.between(0, longest) : 0), shape[0]);
    stops[i] = stop = std::min(starts[i] + choices.between(0, longest), shape[0]);
  }
  const TestArray& start_list = trial.list("starts", DType::kInt32, starts);
  const TestArray& stop_list = trial.list("stops", DType::kInt32, stops);
  const Reducer reducer = trial.one_in(5) ? paired_reducer(trial) : plain_reducer(trial);
  Statistic statistic = choose_statistic(trial, reducer, trial.one_in(3) ? longest : 1);
  const TestArray* y = traits_of(reducer).inputs == 2 ? &trial.input("y", real_dtype(trial), shape) : nullptr;
  if (y != nullptr) statistic.other = *y;
  // Times of 64 bits, which all columns share. The twin sees them without their offset, and in the result's unit.
  std::vector<Index> times;
  if (reducer == Reducer::kSlope && trial.one_in(2)) {
    const Index offset = trial.pick<Index>({0, INT64_MIN, Index{1} << 62});
    for (Index time = 0; std::ssize(times) < shape[0]; time += choices.between(0, 3)) times.push_back(offset + time);
    Array spread = trial.list("times", DType::kInt64, times);
    for (Index& time : times) time -= offset;
    while (spread.strides.size() < shape.size()) spread.strides.push(0);
    spread.shape = shape;
    statistic.other = spread;
    statistic.ticks_per_unit = trial.pick({1.0, 1024.0});
    trial.note("against the times, with ticks_per_unit", statistic.ticks_per_unit);
  }
  if (x.size() > 0 && trial.one_in(5)) statistic.missing = x.at(trial.between(0, x.size() - 1));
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
      const Index cell = row * columns + position % columns;
      cells.push_back({unless_missing(x.at(cell), statistic), statistic.first_position + row, 1,
                       y != nullptr ? real(unless_missing(y->at(cell), statistic)) : 0});
      if (!times.empty()) cells.back().other = static_cast<double>(times[row]) / statistic.ticks_per_unit;
    }
    return estimate_statistic(statistic, cells, x.dtype, out.dtype);
  };
  expect_results(outcome, out, statistic.empty, estimate, 1 + out.size() * longest / 4000);
}

PROPERTY("times", 300, "a centred window ranks its own row, wherever in the window that lies") {
  const Dims shape = trial.shape(trial.pick({1, 1, 2}), trial.one_in(40) ? 3000 : 150);
  const TestArray& x = trial.input("x", real_dtype(trial), shape);
  const Index reach = trial.skewed(1, std::max<Index>(shape[0], 1));
  std::vector<Index> starts;
  std::vector<Index> stops;
  Choices choices = trial.fork();
  for (Index row = 0, start = 0, stop = 0; row < shape[0]; ++row) {
    starts.push_back(start = std::max(start, row - choices.between(0, reach)));
    stops.push_back(stop = std::clamp(row + 1 + choices.between(0, reach), stop, shape[0]));
  }
  const TestArray& start_list = trial.list("starts", DType::kInt32, starts);
  const TestArray& stop_list = trial.list("stops", DType::kInt32, stops);
  Statistic statistic = choose_statistic(trial, Reducer::kRank, trial.one_in(3) ? reach : 1);
  statistic.ranks_own_row = true;
  const TestArray& out = trial.output("out", DType::kFloat64, shape);
  const Outcome outcome =
      trial.attempt([&](Context& context) { rolling_ranges(context, x, start_list, stop_list, statistic, out); });

  const Index columns = x.row(0).size();
  const auto estimate = [&](Index position) {
    const Index own = position / columns;
    std::vector<WindowCell> cells;
    for (Index row = starts[own]; row < stops[own]; ++row) cells.push_back({x.at(position + (row - own) * columns)});
    statistic.cells_after_ranked = stops[own] - 1 - own;
    return estimate_statistic(statistic, cells, x.dtype, out.dtype);
  };
  expect_results(outcome, out, std::nullopt, estimate, 1 + out.size() * reach / 4000);
}

}  // namespace
}  // namespace ndwindow::test
