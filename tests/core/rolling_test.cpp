// Every reducer over windows of a fixed size, to the accuracy that the documentation promises.
#include "rolling/fixed/rolling.hpp"

#include <cmath>

#include "missing.hpp"
#include "support/property.hpp"
#include "support/statistics.hpp"
#include "support/windows.hpp"

namespace ndwindow::test {
namespace {

/// The twin looks at about this many cells in a trial. Of more windows than that allows, it checks a sample.
constexpr Index kCheckedCells = 2500;

const Outside kMissing{{1, Boundary::kMissing}};

struct RollingCall {
  const TestArray& x;
  PerAxis<AxisWindows> windows;
  Outside outside = kMissing;
  Statistic statistic;
  const TestArray* weights = nullptr;
  const TestArray* other = nullptr;
  const TestArray* footprint = nullptr;

  /// That of an input, or NaN in place of the statistic's `missing`, which does not apply to the fill.
  Scalar marked_value(const TestArray& input, const Dims& index) const {
    const Scalar cell = value_at(input, {outside.boundaries, Scalar::of(kNaN)}, index);
    return std::isnan(real(cell)) ? value_at(input, outside, index) : unless_missing(cell, statistic);
  }

  Estimate estimate(Index position, DType result) const {
    const Dims window = index_at(position, counts_of(windows));
    const Dims sizes = sizes_of(windows);
    std::vector<WindowCell> cells;
    Dims cell(sizes.size(), 0);
    do {
      if (footprint != nullptr && real(footprint->at(cell)) == 0) continue;
      const Dims index = cell_index(windows, window, cell);
      // Only the distances between places matter, and those within a window are exact.
      const auto place = static_cast<double>(cell[statistic.position_axis] * windows[statistic.position_axis].dilation);
      cells.push_back({marked_value(x, index), statistic.first_position + index[statistic.position_axis],
                       weights == nullptr ? 1 : real(weights->at(cell)),
                       other == nullptr ? place : real(marked_value(*other, index))});
    } while (advance(cell, sizes));
    return estimate_statistic(statistic, cells, x.dtype, result);
  }

  void check(Trial& trial, DType result) const {
    const TestArray& out = trial.output("out", result, counts_of(windows));
    const Outcome outcome =
        trial.attempt([&](Context& context) { rolling(context, x, windows, outside, statistic, out); });
    const Index spacing = 1 + out.size() * product(sizes_of(windows)) / kCheckedCells;
    // A spacing that varies does not keep to the same lanes or columns.
    expect_results(
        outcome, out, statistic.empty, [&](Index position) { return estimate(position, result); },
        trial.between(spacing, 2 * spacing - 1));
  }
};

const TestArray& rolling_input(Trial& trial, const Dims& shape, const char* name = "x") {
  return trial.input(name, real_dtype(trial), shape, trial.one_in(3) ? Texture::kBits : Texture::kSpikes);
}

/// Some are whole, some of both signs, and some a product of one positive list for each axis.
const TestArray& choose_weights(Trial& trial, const Dims& sizes) {
  const bool are_product = trial.one_in(3);
  TestArray& weights = trial.blank("weights", are_product ? DType::kFloat64 : real_dtype(trial), sizes);
  Choices choices = trial.fork();
  const bool are_whole = trial.one_in(2);
  for (Index i = 0, size = product(sizes); i < size; ++i) {
    double factors = 1;
    for (const Index j : index_at(i, sizes)) factors *= 0.3 + static_cast<double>(j % 5);
    weights.set(i, are_product ? Scalar::of(factors)
                   : are_whole ? Scalar::of(choices.between(-2, 2))
                               : Scalar::of(3 * choices.fraction() - 1));
  }
  return weights;
}

/// Its runs have any length. `statistic` gets a `min_periods` to suit it.
const TestArray& choose_footprint(Trial& trial, const Dims& sizes, Statistic& statistic) {
  TestArray& footprint = trial.blank("footprint", DType::kUint8, sizes);
  Choices choices = trial.fork();
  const Index run = trial.skewed(1, 100);
  Index kept = 0;
  bool keeps = trial.one_in(2);
  for (Index i = 0, size = product(sizes); i < size; ++i) {
    keeps = keeps != choices.one_in(run + 1) || (kept == 0 && i == size - 1);
    footprint.set(i, Scalar::of(Index{keeps ? 3 : 0}));
    kept += keeps ? 1 : 0;
  }
  statistic.min_periods = std::min(statistic.min_periods, kept);
  statistic.footprint = footprint;
  return footprint;
}

/// Chooses everything but the data and the windows.
void check_rolling(Trial& trial, Reducer reducer, const TestArray& x, const PerAxis<AxisWindows>& windows, Index axis) {
  const Dims sizes = sizes_of(windows);
  RollingCall call{x, windows, kMissing, choose_statistic(trial, reducer, product(sizes))};
  call.statistic.position_axis = static_cast<int>(axis);
  if (reducer == Reducer::kRank) {
    call.statistic.cells_after_ranked = trial.between(0, sizes[axis] - 1);
    trial.note("cells_after_ranked", call.statistic.cells_after_ranked);
  }
  const bool is_position = call.statistic.is_position();
  const DType result = result_dtype(trial, is_position ? DType::kFloat64 : x.dtype);
  call.statistic.empty = choose_empty(trial, result);
  if (x.size() > 0 && trial.one_in(2)) {
    call.outside =
        choose_outside(trial, traits_of(reducer).gives == Gives::kValue ? result : DType::kFloat64, x.rank(), true);
  }
  if (call.statistic.family() == Family::kWeighted)
    call.statistic.weights = *(call.weights = &choose_weights(trial, sizes));
  if (traits_of(reducer).inputs == 2 && (reducer != Reducer::kSlope || trial.one_in(2)))
    call.statistic.other = *(call.other = &rolling_input(trial, x.shape, "y"));
  if (traits_of(reducer).takes_footprint && trial.one_in(4))
    call.footprint = &choose_footprint(trial, sizes, call.statistic);
  if (x.size() > 0 && trial.one_in(5)) {
    call.statistic.missing = x.at(trial.between(0, x.size() - 1));
    trial.note("missing", *call.statistic.missing);
  }
  call.check(trial, result);
}

/// A series, or a few side by side, with one windowed axis.
void check_series(Trial& trial, Reducer reducer) {
  const bool is_long = trial.one_in(25);
  const TestArray& x = rolling_input(trial, trial.shape(trial.pick({1, 1, 1, 2, 2, 3}), is_long ? 20000 : 400));
  const Index axis = trial.between(0, x.rank() - 1);
  PerAxis<AxisWindows> windows = choose_windows(trial, x.shape, Dims::of({axis}), is_long ? 2000000 : 60000);
  if (trial.one_in(6)) {
    const Index lag = choose_position(trial, 0, 4 * windows[axis].size) / 2;
    windows[axis].before += lag;
    windows[axis].after -= lag;
    trial.note("lag", lag);
  }
  check_rolling(trial, reducer, x, windows, axis);
}

/// Any axes of an array, which is often an image with or without channels.
void check_grid(Trial& trial, Reducer reducer) {
  const bool is_large = trial.one_in(25);
  Dims shape = trial.shape(trial.pick({2, 2, 2, 3, 4}), is_large ? 15000 : 500);
  const bool is_image = shape.size() == 2;
  if (is_image && !is_large && trial.one_in(3)) shape.push(trial.between(1, 4));
  const TestArray& x = rolling_input(trial, shape);
  const Dims axes = is_image ? Dims::of({0, 1}) : choose_axes(trial, 0, x.rank());
  PerAxis<AxisWindows> windows = choose_windows(trial, shape, axes, is_large ? 600000 : 30000);
  if (is_image && trial.one_in(2)) {
    const Index size = trial.pick({3, 3, 5, 2, 7});
    const WindowSpec spec{size, trial.one_in(4) ? size : 1, 1, trial.pick({Pad::kCenter, Pad::kNone})};
    for (const Index axis : axes) windows[axis] = place_slowly(spec, shape[axis]);
    trial.note("instead, both axes have size", size, "step", spec.step, "before", windows[0].before);
  }
  check_rolling(trial, reducer, x, windows, 0);
}

/// Plain windows of tens or hundreds of cells, for which kernels scan or sort instead of looking at each cell.
void check_long_windows(Trial& trial, Reducer reducer) {
  const Index columns = trial.one_in(2) ? 1 : trial.skewed(2, 40);
  const Index rows = trial.between(20, 100 + 1200 / columns);
  const TestArray& x = rolling_input(trial, Dims::of({rows, columns}));
  const Pad pad = trial.pick({Pad::kNone, Pad::kStart, Pad::kCenter});
  PerAxis<AxisWindows> windows(1, place_slowly({trial.between(10, std::min<Index>(rows, 500)), 1, 1, pad}, rows));
  windows.push(place_slowly({trial.one_in(4) ? trial.between(1, std::min<Index>(columns, 6)) : 1, 1, 1, pad}, columns));
  trial.note("size", sizes_of(windows), "before", windows[0].before, windows[1].before);
  check_rolling(trial, reducer, x, windows, 0);
}

void check_any_shape(Trial& trial, std::initializer_list<Reducer> reducers) {
  const Reducer reducer = trial.pick(reducers);
  trial.pick({check_series, check_grid, check_long_windows})(trial, reducer);
}

PROPERTY("rolling", 150, "a rolling count is the number of values that are not missing") {
  check_any_shape(trial, {Reducer::kCount});
}

PROPERTY("rolling", 900, "a rolling sum is exact for whole numbers, and else right to 1e-12 of its own window") {
  check_any_shape(trial, {Reducer::kSum});
}

PROPERTY("rolling", 900, "a rolling mean is exact for equal values, and else right to 1e-12 of its own window") {
  check_any_shape(trial, {Reducer::kMean});
}

PROPERTY("rolling", 900, "a rolling variance is 0 for equal values, and else right to 1e-9 whatever the offset") {
  check_any_shape(trial, {Reducer::kVar, Reducer::kStd});
}

PROPERTY("rolling", 900, "a rolling min or max is exact, for int64 too") {
  check_any_shape(trial, {Reducer::kMin, Reducer::kMax});
}

PROPERTY("rolling", 300, "a rolling argmin or argmax is the position of the first extreme on the whole axis") {
  check_series(trial, trial.pick({Reducer::kArgMin, Reducer::kArgMax}));
}

PROPERTY("rolling", 900, "a rolling quantile is NumPy's, by every method") {
  check_any_shape(trial, {Reducer::kQuantile});
}

PROPERTY("rolling", 300, "a rolling dot sums weight · value, unflipped, over the cells that are not missing") {
  check_any_shape(trial, {Reducer::kDot});
}

PROPERTY("rolling", 500, "a weighted mean divides by the weights of the cells that are not missing") {
  check_any_shape(trial, {Reducer::kWeightedMean});
}

PROPERTY("rolling", 300, "first and last pass over what is missing, and are exact for int64") {
  check_series(trial, trial.pick({Reducer::kFirst, Reducer::kLast}));
}

PROPERTY("rolling", 700, "rms, skewness and kurtosis keep their accuracy at any offset and magnitude") {
  check_any_shape(trial, {Reducer::kRms, Reducer::kSkew, Reducer::kKurt});
}

PROPERTY("rolling", 600, "covariance and correlation use the cells where both have a value, at any magnitudes") {
  check_any_shape(trial, {Reducer::kCov, Reducer::kCorr});
}

PROPERTY("rolling", 600, "a slope is against y, or against places that count on through any padding") {
  check_series(trial, Reducer::kSlope);
}

PROPERTY("rolling", 600, "a mean by y divides by the weights of the cells where both have a value, at any magnitudes") {
  check_any_shape(trial, {Reducer::kMeanBy});
}

PROPERTY("rolling", 600, "rank, mad and mode serve every geometry") {
  if (trial.one_in(3)) return check_series(trial, Reducer::kRank);
  check_any_shape(trial, {Reducer::kMad, Reducer::kMode});
}

PROPERTY("rolling", 300, "windows that are dilated or far apart give the same, side by side in long tiles") {
  const TestArray& x = rolling_input(trial, Dims::of({trial.between(500, 6000), trial.pick<Index>({1, 1, 3})}));
  const bool is_sparse = trial.one_in(2);
  const WindowSpec spec{trial.skewed(1, 12), is_sparse ? trial.skewed(3, 200) : trial.between(1, 3),
                        is_sparse ? trial.between(1, 2) : trial.skewed(2, 300), trial.pick({Pad::kNone, Pad::kCenter})};
  trial.note("size", spec.size, "step", spec.step, "dilation", spec.dilation, "pad", spec.pad);
  check_rolling(trial, plain_reducer(trial), x,
                PerAxis<AxisWindows>::of({place_slowly(spec, x.shape[0]), {.count = x.shape[1]}}), 0);
}

PROPERTY("rolling", 80, "windows of thousands of cells keep their accuracy next to a spike, wherever it lies") {
  const Index size = trial.pick({1000, 1000, 999, 4096, 5000, 20000});
  TestArray& x = trial.blank("x", DType::kFloat64, Dims::of({size * 5 / 2}));
  Choices choices = trial.fork();
  const double offset = trial.pick({0.0, 1e9});
  for (Index i = 0; i < size * 5 / 2; ++i) x.set(i, Scalar::of(offset + 0.1 + choices.fraction() * 1e-3));
  // Kernels cut the axis into blocks of one window, and measure from a cell at the edge of a block.
  const Index place = trial.one_in(3) ? trial.between(0, 2 * size) : size + trial.between(-2, 1);
  x.set(place, Scalar::of(offset + trial.pick({1e3, 1e8, 1e17}) / 3));
  trial.note("size", size, "offset", offset, "x at", place, "is", x.at(place));
  if (trial.one_in(2)) x.set(trial.between(0, 2 * size), Scalar::of(kNaN));
  const Reducer reducer =
      trial.pick({Reducer::kVar, Reducer::kVar, Reducer::kMean, Reducer::kSum, Reducer::kSkew, Reducer::kKurt});
  const AxisWindows windows = place_slowly({size, 1, 1, trial.pick({Pad::kNone, Pad::kStart})}, x.size());
  RollingCall{x, {1, windows}, kMissing, choose_statistic(trial, reducer, size)}.check(trial, DType::kFloat64);
}

PROPERTY("rolling", 100, "a window far longer than the data costs no more than the data, where outside is missing") {
  const TestArray& x = trial.input("x", real_dtype(trial), Dims::of({trial.between(1, 50)}), Texture::kSpikes);
  const Index size = trial.pick<Index>({Index{1} << 31, Index{1} << 40, kMaxIndex - 50});
  const PerAxis<AxisWindows> huge(1, {.size = size, .before = size - 1, .count = x.size()});
  RollingCall expanding{x, {1, place_slowly({x.size(), 1, 1, Pad::kStart}, x.size())}};
  expanding.statistic = choose_statistic(trial, plain_reducer(trial), x.size());
  if (trial.one_in(8)) expanding.statistic.min_periods = size;
  const TestArray& out = trial.output("out", DType::kFloat64, x.size());
  const Outcome outcome =
      trial.attempt([&](Context& context) { rolling(context, x, huge, kMissing, expanding.statistic, out); });
  expect_results(outcome, out, std::nullopt, [&](Index position) { return expanding.estimate(position, out.dtype); });
}

TEST_CASE("windows may be so far apart on two axes that the box around them has over 2^63 cells") {
  double values[5] = {7};
  MemoryStorage storage(values);
  const Index step = Index{1} << 40;
  const PerAxis<AxisWindows> windows(2, {.step = step, .before = step, .count = 2});
  Array out = Array::dense(storage, DType::kFloat64, Dims(2, 2));
  out.offset = 1;
  Context context;
  rolling(context, Array::dense(storage, DType::kFloat64, Dims(2, 1)), windows, {.fill = Scalar::of(3.0)}, {}, out);
  CHECK(context.ok());
  CHECK(std::vector(values + 1, values + 5) == std::vector{3.0, 3.0, 3.0, 7.0});
}

TEST_CASE("the sum and max of narrow integers stay exact with a fill that float64 cannot hold") {
  const Index fill = (Index{1} << 53) + 1;
  const uint8_t value = 2;
  Index result = 0;
  MemoryStorage from(&value);
  MemoryStorage to(&result);
  for (const Reducer reducer : {Reducer::kSum, Reducer::kMax}) {
    Context context;
    rolling(context, Array::dense(from, DType::kUint8, Dims(1, 1)), {1, {.size = 2, .before = 1, .count = 1}},
            {.fill = Scalar::of(fill)}, {reducer}, Array::dense(to, DType::kInt64, Dims(1, 1)));
    CHECK(result == (reducer == Reducer::kSum ? fill + value : fill));
  }
}

TEST_CASE("a window of too many cells to hold is refused with their number") {
  double values[2] = {1, 2};
  MemoryStorage storage(values);
  const Array x = Array::dense(storage, DType::kFloat64, Dims::of({2}));
  const Index size = Index{1} << 40;
  const PerAxis<AxisWindows> windows(1, {.size = size, .before = size - 1, .count = 1});
  Context context;
  rolling(context, x.rows(0, 1), windows, {{1, Boundary::kEdge}}, {Reducer::kQuantile}, x.rows(1, 1));
  CHECK(context.status() == Status::kWindowTooLarge);
  CHECK(context.detail() == size);
}

}  // namespace
}  // namespace ndwindow::test
