// Every reducer and option of the public `rolling`, against the slow twins.
#include <cmath>
#include <ndwindow/ndwindow.hpp>

#include "support/property.hpp"
#include "support/statistics.hpp"
#include "support/windows.hpp"

namespace ndwindow::test {
namespace {

/// The value that the `missing` option names.
constexpr Index kNodata = 4;
/// A multiple of this is exact in float64 when it is added to any offset.
constexpr Index kFillUnit = 1024;

/// A call as the twin sees it. The library gets x, y, `missing` and the fill with a common offset added.
struct Case {
  Dims shape;
  Dims axes;
  Statistic statistic;
  ndw::Shape sizes;
  PerAxis<AxisWindows> windows;
  ndw::RollingOptions options;
  Boundaries boundaries{1, Boundary::kMissing};
  double fill = 0;
  bool has_nodata = false;
  bool is_y_one_series = false;
  std::vector<Index> x, y, weights, footprint, labels;

  Index axis() const { return axes[0]; }

  double value(const std::vector<Index>& input, Index position) const {
    if (position == kFill) return fill;
    return has_nodata && input[position] == kNodata ? kNaN : static_cast<double>(input[position]);
  }

  /// The rows that roll together with `row`.
  std::vector<Index> group_of(Index row) const {
    std::vector<Index> rows;
    for (Index other = 0; other < shape[axis()]; ++other) {
      if (labels.empty() || labels[other] == labels[row]) rows.push_back(other);
    }
    return rows;
  }

  /// The cells of one window, in the order of `axes`. Those outside the footprint are NaN.
  std::vector<WindowCell> cells_of(Index result) const {
    Dims window = index_at(result, counts_of(windows));
    const std::vector<Index> rows = group_of(window[axis()]);
    if (!labels.empty()) window[axis()] = std::ranges::find(rows, window[axis()]) - rows.begin();
    Dims group_shape = shape;
    group_shape[axis()] = std::ssize(rows);
    Dims extent;
    for (const Index size : sizes) extent.push(size);

    std::vector<WindowCell> cells;
    for (Index j = 0; j < product(extent); ++j) {
      Dims cell(shape.size(), 0);
      for (int k = 0; k < axes.size(); ++k) cell[axes[k]] = index_at(j, extent)[k];
      const Dims index = cell_index(windows, window, cell);
      Index position = position_read(boundaries, group_shape, index);
      Index row = kFill;
      if (position != kFill) {
        Dims source = index_at(position, group_shape);
        row = source[axis()] = rows[source[axis()]];
        position = dot(source, dense_strides(shape));
      }
      const bool counts = (footprint.empty() || footprint[j] != 0) && !reads_missing(boundaries, group_shape, index);
      cells.push_back({Scalar::of(counts ? value(x, position) : kNaN), labels.empty() ? index[axis()] : row,
                       weights.empty() ? 1 : static_cast<double>(weights[j]),
                       y.empty() ? static_cast<double>(index[axis()]) : value(y, is_y_one_series ? row : position)});
    }
    return cells;
  }
};

std::vector<Index> choose_list(Trial& trial, const char* name, Index count, Index least, Index most) {
  Choices choices = trial.fork();
  std::vector<Index> list(count);
  for (Index& value : list) append(trial.notes, value = choices.between(least, most));
  trial.note("are", name);
  return list;
}

void choose_geometry(Trial& trial, Case& call, bool has_groups) {
  constexpr std::pair<Pad, ndw::Pad> kPads[] = {{Pad::kStart, ndw::Pad::kStart}, {Pad::kCenter, ndw::Pad::kCenter},
                                                {Pad::kEnd, ndw::Pad::kEnd},     {Pad::kNone, ndw::Pad::kNone},
                                                {Pad::kSame, ndw::Pad::kSame},   {Pad::kCover, ndw::Pad::kCover}};
  const auto [pad, public_pad] = kPads[trial.between(0, has_groups ? 2 : 5)];
  const Index step = has_groups ? 1 : trial.pick({1, 1, 2, 3});
  const Index dilation = trial.pick({1, 1, 2});
  const Index lag = call.axes.size() == 1 && trial.one_in(4) ? trial.between(-2, 2) : 0;
  call.options = {.axis = ndw::Shape(call.axes.begin(), call.axes.end()),
                  .step = step,
                  .dilation = dilation,
                  .pad = public_pad,
                  .lag = lag};
  for (const Index length : call.shape) call.windows.push({.count = length});
  for (const Index axis : call.axes) {
    call.sizes.push_back(trial.between(1, call.axes.size() == 1 ? 6 : 3));
    call.windows[axis] = place_slowly({call.sizes.back(), step, dilation, pad}, call.shape[axis]);
    call.windows[axis].before += lag;
  }
  const Index ranked = pad == Pad::kEnd ? 0 : pad == Pad::kCenter ? call.sizes[0] / 2 : call.sizes[0] - 1;
  call.statistic.cells_after_ranked = call.sizes[0] - 1 - ranked;
  trial.note("size", sizes_of(call.windows), "step", step, "dilation", dilation, "pad", pad, "lag", lag);
}

/// One for all axes, or one for each.
void choose_boundaries(Trial& trial, Case& call) {
  const auto choose = [&] { return trial.one_in(3) ? Boundary::kConstant : trial.up_to(Boundary::kMissing); };
  call.boundaries = Boundaries(call.shape.size(), choose());
  if (trial.one_in(2)) call.options.boundary = static_cast<ndw::Boundary>(call.boundaries[0]);
  for (const Index axis : call.axes) {
    if (!call.options.boundary)
      call.options.boundaries.push_back(static_cast<ndw::Boundary>(call.boundaries[axis] = choose()));
    trial.note("boundary", call.boundaries[axis]);
  }
}

/// Labels that a table takes, that lie too far apart for one, or that are floats.
ndw::AnyView labels_in_any_form(Trial& trial, std::vector<Index> labels) {
  if (trial.one_in(3)) return std::vector<double>(labels.begin(), labels.end());
  if (trial.one_in(2)) std::ranges::for_each(labels, [](Index& label) { label += Index{1} << 60; });
  return labels;
}

Case choose_case(Trial& trial, const ReducerTraits& traits, Index offset) {
  Case call;
  for (Index rank = trial.between(1, 3); call.shape.size() < rank;)
    call.shape.push(trial.between(1, rank == 1 ? 30 : 7));
  const bool has_groups = trial.one_in(3);
  call.axes = choose_axes(trial, 0, call.shape.size());
  if (traits.needs_one_axis || has_groups) call.axes = Dims(1, call.axis());
  trial.note("shape", call.shape, "axes", call.axes, "offset", offset);
  choose_geometry(trial, call, has_groups);
  const Index rows = call.shape[call.axis()];
  Index cells = product(sizes_of(call.windows));

  call.x = choose_list(trial, "x", product(call.shape), -5, 9);
  call.is_y_one_series = call.axes.size() == 1 && trial.one_in(2);
  if (traits.inputs == 2 && (traits.reducer != Reducer::kSlope || trial.one_in(2)))
    call.y = choose_list(trial, "y", call.is_y_one_series ? rows : product(call.shape), -5, 9);
  if (traits.family == Family::kWeighted) call.weights = choose_list(trial, "weights", cells, 1, 9);
  if (traits.takes_footprint && trial.one_in(3)) {
    call.footprint = choose_list(trial, "footprint, before one cell is kept", cells, 0, 2);
    call.footprint[trial.between(0, cells - 1)] = 1;
    call.options.footprint = ndw::view(std::vector(call.footprint), trial.one_in(2) ? call.sizes : ndw::Shape{cells});
    cells -= std::ranges::count(call.footprint, 0);
  }
  if (has_groups) {
    call.labels = choose_list(trial, "labels", rows, 0, 2);
    if (trial.one_in(3)) std::ranges::sort(call.labels);
    call.options.groups = labels_in_any_form(trial, call.labels);
  }
  if (trial.one_in(2) && !(has_groups && traits.gives == Gives::kPosition)) {
    choose_boundaries(trial, call);
    call.fill = static_cast<double>(kFillUnit * trial.between(-1, 1));
    call.options.fill = static_cast<double>(offset) + call.fill;
    trial.note("fill", call.fill);
  }
  call.has_nodata = trial.one_in(2);
  if (call.has_nodata) call.options.missing = offset + kNodata;

  const Index cells_after_ranked = call.statistic.cells_after_ranked;
  call.statistic = choose_statistic(trial, traits.reducer, cells);
  call.statistic.ddof = std::floor(call.statistic.ddof);
  call.statistic.cells_after_ranked = cells_after_ranked;
  if (call.statistic.min_periods != cells) call.options.min_periods = call.statistic.min_periods;
  return call;
}

ndw::View<int64_t> with_offset(std::vector<Index> values, Index offset, const Dims& shape) {
  for (Index& value : values) value += offset;
  return ndw::view(std::move(values), ndw::Shape(shape.begin(), shape.end()));
}

ndw::Array<double> reduce(const Case& call, Index offset) {
  const auto windows = ndw::rolling(with_offset(call.x, offset, call.shape), call.sizes, call.options);
  const Statistic& statistic = call.statistic;
  const auto ddof = static_cast<Index>(statistic.ddof);
  const auto y = [&] {
    return with_offset(call.y, offset, call.is_y_one_series ? Dims(1, std::ssize(call.y)) : call.shape);
  };
  switch (statistic.reducer) {
    case Reducer::kCount: return windows.count();
    case Reducer::kSum: return windows.sum();
    case Reducer::kMean: return windows.mean();
    case Reducer::kVar: return windows.var(ddof);
    case Reducer::kStd: return windows.std(ddof);
    case Reducer::kMin: return windows.min();
    case Reducer::kMax: return windows.max();
    case Reducer::kArgMin: return windows.argmin();
    case Reducer::kArgMax: return windows.argmax();
    case Reducer::kQuantile:
      return windows.quantile(statistic.q, static_cast<ndw::QuantileMethod>(statistic.interpolation));
    case Reducer::kDot: return windows.dot(call.weights);
    case Reducer::kFirst: return windows.first();
    case Reducer::kLast: return windows.last();
    case Reducer::kRms: return windows.rms();
    case Reducer::kSkew: return windows.skew();
    case Reducer::kKurt: return windows.kurt();
    case Reducer::kCov: return windows.cov(y(), ddof);
    case Reducer::kCorr: return windows.corr(y());
    case Reducer::kSlope: return call.y.empty() ? windows.slope() : windows.slope(y());
    case Reducer::kMeanBy: return windows.mean_by(y());
    case Reducer::kRank: return windows.rank({static_cast<ndw::Ties>(statistic.ties), statistic.pct});
    case Reducer::kMad: return windows.mad();
    case Reducer::kMode: return windows.mode();
    case Reducer::kWeightedMean: return windows.mean(ndw::view(call.weights, call.sizes));
  }
  std::abort();
}

void expect_twin_results(const Case& call, const ndw::Array<double>& results) {
  const Dims counts = counts_of(call.windows);
  expect(results.shape == ndw::Shape(counts.begin(), counts.end()), "the result has an element for each window");
  for (Index i = 0; i < std::ssize(results.data); ++i) {
    const Estimate wanted = estimate_statistic(call.statistic, call.cells_of(i), DType::kFloat64, DType::kFloat64);
    const double got = results.data[i];
    if (wanted.is_nan() ? std::isnan(got) : std::abs(got - wanted.value) <= std::abs(wanted.tolerance)) continue;
    mismatch("result", index_at(i, counts), "is", got, "but should be", wanted.value);
  }
}

PROPERTY("rolling", 2000, "api: every reducer agrees with its twin, under every option") {
  const Case call = choose_case(trial, trial.row_of(kReducerTraits, [](const ReducerTraits&) { return true; }), 0);
  expect_twin_results(call, reduce(call, 0));
}

PROPERTY("rolling", 1500, "api: a reducer that ignores an offset gives the same for 64-bit integers beyond 2^53") {
  const ReducerTraits& traits =
      trial.row_of(kReducerTraits, [](const ReducerTraits& row) { return row.ignores_offset; });
  const Index offset = trial.pick<Index>({1, -1}) * (Index{1} << trial.between(54, 62));
  const Case call = choose_case(trial, traits, offset);
  expect_twin_results(call, reduce(call, offset));
}

PROPERTY("rolling", 500, "api: apply sees the cells of each window in the order of axis") {
  const Case call = choose_case(trial, traits_of(Reducer::kDot), 0);
  const auto weighted_sum = [&](std::span<const double> cells) {
    double sum = 0;
    for (size_t j = 0; j < cells.size(); ++j)
      sum += std::isnan(cells[j]) ? 0 : cells[j] * static_cast<double>(call.weights[j]);
    return sum;
  };
  expect_twin_results(call,
                      ndw::rolling(with_offset(call.x, 0, call.shape), call.sizes, call.options).apply(weighted_sum));
}

}  // namespace
}  // namespace ndwindow::test
