// A stream's saved stacks, against the statistic of each window's own cells.
#include "stream/stacks.hpp"

#include <vector>

#include "support/property.hpp"
#include "support/statistics.hpp"
#include "support/windows.hpp"

namespace ndwindow::test {
namespace {

constexpr Index kLongestWindow = 150;

/// Up to four windows that follow `previous`, and all hold at least two positions.
std::vector<Range> choose_ranges(Trial& trial, Range previous, bool is_regular) {
  const Index start = previous.start + trial.skewed(0, 60);
  const Index stop = std::clamp(previous.stop + trial.skewed(0, 60), start + 2, start + kLongestWindow);
  const Index stride = trial.between(1, 3);
  std::vector<Range> ranges{{start, stop}};
  for (Index more = trial.between(0, 3); more > 0; --more) {
    Range next = ranges.back();
    next.start += is_regular ? stride : trial.skewed(0, 40);
    next.stop =
        is_regular ? next.stop + stride : std::min(next.stop + trial.skewed(0, 40), next.start + kLongestWindow);
    if (next.start + 2 <= stop) ranges.push_back(next);
  }
  return ranges;
}

PROPERTY("streams", 600, "windows from saved stacks have the statistic of their own cells, call after call") {
  const Dims shape = Dims::of({trial.between(1, 300), trial.pick({1, 1, 2, 3, 5})});
  const Index columns = shape[1];
  const Texture wildest = trial.one_in(2) ? Texture::kBits : Texture::kSpikes;
  const TestArray& x = trial.input("x", trial.one_in(2) ? real_dtype(trial) : DType::kFloat64, shape, wildest);
  const auto has_op = [](const ReducerTraits& row) { return row.inputs == 1 && row.family == Family::kMergeable; };
  Statistic statistic = choose_statistic(trial, trial.row_of(kReducerTraits, has_op).reducer, trial.between(1, 40));
  const DType dtype = result_dtype(trial, x.dtype);
  statistic.empty = choose_empty(trial, dtype);
  const bool pads_with_nan = trial.one_in(2);
  const Outside outside{{1, pads_with_nan ? Boundary::kMissing : choose_boundary(trial)}, element(dtype, 7)};

  const Dims states_shape = Dims::of({2 + kLongestWindow / kSuffixPeriod, (columns + 1) * kStateEntries});
  std::vector<double> saved(product(states_shape), kInfinity);
  std::vector<double> states = saved;
  MemoryStorage storage(states.data());
  SavedStacks stacks{Array::dense(storage, DType::kFloat64, states_shape), trial.between(-40, 5), trial.between(1, 2)};
  trial.note("origin", stacks.origin, "dilation", stacks.dilation);

  Range last{0, trial.between(0, kLongestWindow)};
  for (Index calls = trial.between(1, 8); calls > 0; --calls) {
    const bool is_regular = trial.one_in(2);
    const std::vector<Range> ranges = choose_ranges(trial, last, is_regular);
    last = ranges.back();
    if (last.start >= stacks.split) stacks.split = stacks.merged = ranges[0].stop - 1;
    trial.note("from", ranges[0].start, ranges[0].stop, "to", last.start, last.stop, "split", stacks.split);
    StackWindows windows{ranges[0].start, ranges[0].stop, ranges.size() > 1 ? ranges[1].start - ranges[0].start : 1};
    std::vector<Index> bounds;
    for (const Range range : ranges) bounds.insert(bounds.end(), {range.start, range.stop});
    if (!is_regular) windows.listed = trial.list("listed", DType::kFloat64, bounds);

    const TestArray& out = trial.output("out", dtype, Dims::of({std::ssize(ranges), columns}));
    const Outcome outcome = trial.attempt([&](Context& context) {
      std::ranges::copy(saved, states.begin());
      rolling_from_stacks(context, x, windows, outside, statistic, stacks, out);
    });
    expect_results(outcome, out, statistic.empty, [&](Index position) {
      std::vector<WindowCell> cells;
      for (Index p = ranges[position / columns].start; p < ranges[position / columns].stop; ++p) {
        const Index row = stacks.origin + p * stacks.dilation;
        cells.push_back({value_at(x, outside, Dims::of({row, position % columns})), statistic.first_position + row});
      }
      return estimate_statistic(statistic, cells, x.dtype, dtype);
    });
    if (outcome.status != Status::kOk) return;
    saved = states;
    stacks.merged = last.stop;
  }
}

}  // namespace
}  // namespace ndwindow::test
