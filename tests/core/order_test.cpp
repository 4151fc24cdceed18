// The kernels of the order statistics, on the sizes at which one hands over to another, against sorting each window.
#include "rolling/order/order.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "support/property.hpp"

namespace ndwindow::test {
namespace {

/// The twin looks at about this many cells in a trial, and at a sample of the windows if they have more.
constexpr Index kCheckedCells = 6000;

long double sorted_median(const std::vector<long double>& sorted) {
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

/// Distances are taken in long double, whose range holds them all.
double slow_mad(const std::vector<double>& sorted) {
  std::vector<long double> distances(sorted.begin(), sorted.end());
  const auto median = static_cast<double>(sorted_median(distances));
  if (std::isnan(median)) return kNaN;
  for (long double& value : distances) value = value == median ? 0 : std::abs(value - median);
  std::sort(distances.begin(), distances.end());
  const long double mad = sorted_median(distances);
  return mad > std::numeric_limits<double>::max() ? kInfinity : static_cast<double>(mad);
}

template <class T>
T slow_mode(const std::vector<T>& values) {
  std::map<T, int> counts;
  for (const T value : values) ++counts[value];
  return std::max_element(counts.begin(), counts.end(), [](auto a, auto b) { return a.second < b.second; })->first;
}

double slow_statistic(const Statistic& statistic, std::vector<double> values) {
  const double last = values.empty() ? kNaN : values.back();
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (std::ssize(values) < statistic.min_periods) return kNaN;
  std::sort(values.begin(), values.end());
  if (statistic.reducer == Reducer::kMad) return slow_mad(values);
  if (statistic.reducer == Reducer::kMode) return slow_mode(values);
  const auto count = static_cast<double>(values.size());
  if (statistic.reducer == Reducer::kQuantile) {
    const double place = statistic.q * (count - 1);
    const long double low = values[static_cast<size_t>(place)];
    const long double high = values[static_cast<size_t>(std::ceil(place))];
    return static_cast<double>(statistic.interpolation == Interpolation::kLower ? low : (low + high) / 2);
  }
  if (std::isnan(last)) return kNaN;
  const auto least = static_cast<double>(std::lower_bound(values.begin(), values.end(), last) - values.begin() + 1);
  const auto most = static_cast<double>(std::upper_bound(values.begin(), values.end(), last) - values.begin());
  const double rank = statistic.ties == Ties::kMin ? least : statistic.ties == Ties::kMax ? most : (least + most) / 2;
  return statistic.pct ? rank / count : rank;
}

/// Values of `dtype`: distinct, tied, in two clusters, rising or extreme, and at times with gaps.
std::vector<double> choose_values(Choices& choices, DType dtype, Index count) {
  const Index texture = choices.between(0, dtype == DType::kFloat64 ? 5 : 3);
  const Index levels = choices.skewed(1, dtype == DType::kUint8 ? 256 : 100000);
  const Index gaps = dtype == DType::kUint8 || choices.one_in(2) ? 0 : choices.skewed(1, 200);
  const Index lowest = dtype == DType::kUint8 ? 0 : choices.pick<Index>({0, 1, -levels / 2, -levels});
  std::vector<double> values(count);
  Choices bulk = choices.fork();
  for (Index i = 0; i < count; ++i) {
    Index level = texture == 1 ? i * levels / count : bulk.between(0, levels - 1);
    if (texture == 2) level = level / 4 + i % 2 * (levels * 3 / 4);
    values[i] = static_cast<double>(lowest + level);
    if (texture == 3 && dtype != DType::kUint8) values[i] = bulk.pick({values[i], 0.0, -0.0, kInfinity, -kInfinity});
    if (texture == 4) values[i] = std::ldexp(values[i], static_cast<int>(bulk.between(0, 30)));
    if (texture == 5) values[i] = bulk.pick({-0x1.cp1023, 0x1p1023, 0x1.8p1023, -0x1p1022, kInfinity});
    if (gaps > 0 && bulk.one_in(gaps)) values[i] = kNaN;
  }
  return values;
}

Statistic choose_statistic(Choices& choices, Reducer reducer, Index cells) {
  return {.reducer = reducer,
          .min_periods = choices.one_in(2) ? 1 : choices.between(1, cells + 1),
          .q = choices.pick({0.5, 0.5, 0.5, 0.0, 1.0, choices.fraction()}),
          .interpolation = choices.pick({Interpolation::kLower, Interpolation::kMidpoint}),
          .ties = choices.up_to(Ties::kMax),
          .pct = choices.one_in(2)};
}

void expect_statistic(const Statistic& statistic, Index position, double got, const std::vector<double>& window) {
  const double wanted = slow_statistic(statistic, window);
  if (got == wanted || (std::isnan(got) && std::isnan(wanted))) return;
  mismatch(traits_of(statistic.reducer).name, "of window", position, "is", got, "but should be", wanted);
}

void check_grid(Choices& choices, const Grid& grid, Reducer reducer, bool has_footprint = false) {
  const Statistic statistic = choose_statistic(choices, reducer, grid.window_cells());
  const DType narrowest = choices.pick({DType::kUint8, DType::kFloat32, DType::kFloat64});
  const std::vector<double> values = choose_values(choices, narrowest, grid.tile_cells());
  Context context;
  Workspace space(context);
  std::vector<uint8_t> footprint(grid.window_cells(), 1);
  if (has_footprint) {
    const Index holes = choices.between(2, 9);
    Choices bulk = choices.fork();
    for (uint8_t& flag : footprint) space.footprint_cells += flag = bulk.one_in(holes) ? 0 : 1;
    space.footprint = footprint.data();
  }
  const DType dtype = dtype_for_order(statistic, grid.size, narrowest);
  const ndwindow::Values tile{space.next<std::byte>((grid.tile_cells() + Stages::kSpare) * width_of(dtype)), dtype};
  convert(DType::kFloat64, values.data(), dtype, tile.data, std::ssize(values));
  const ndwindow::Values results = reduce_in_order(space, grid, statistic, tile);
  expect(context.ok(), "the kernel succeeds");

  std::vector<Offset> offsets(grid.window_cells());
  std::vector<Offset> firsts(product(grid.count));
  list_offsets(grid.size, grid.strides, offsets.data());
  list_offsets(grid.count, grid.result_strides(), firsts.data());
  const Index spacing = 1 + std::min(std::ssize(firsts) * std::ssize(offsets) / kCheckedCells, std::ssize(firsts) / 4);
  for (Index i = std::ssize(firsts) - 1; i >= 0; i -= choices.between(spacing, 2 * spacing - 1)) {
    std::vector<double> window;
    for (size_t j = 0; j < offsets.size(); ++j) {
      if (footprint[j] != 0) window.push_back(values[firsts[i] + offsets[j]]);
    }
    double got = 0;
    convert(results.dtype, static_cast<std::byte*>(results.data) + firsts[i] * width_of(results.dtype), DType::kFloat64,
            &got, 1);
    expect_statistic(statistic, i, got, window);
  }
}

Index choose_step(Choices& choices, Index most) { return choices.one_in(3) ? choices.skewed(1, most) : 1; }

Reducer any_order(Choices& choices) {
  return choices.pick({Reducer::kQuantile, Reducer::kRank, Reducer::kMad, Reducer::kMode});
}

PROPERTY("order", 700,
         "order statistics on one axis are those of the sorted window, for any size, step and number of columns") {
  const Index size = trial.skewed(1, 600);
  const Index step = choose_step(trial, 2 * size);
  const Dims count = Dims::of({trial.skewed(1, 6000 / step + 2), trial.pick({1, 1, 2, 3})});
  check_grid(trial, {Dims::of({size, 1}), Dims::of({step, 1}), count}, any_order(trial));
}

PROPERTY("order", 700, "quantile, mad and mode on several axes count only the cells of the footprint") {
  const auto rank = static_cast<int>(trial.between(1, 3));
  const Index longest = rank == 1 ? 150 : rank == 2 ? 16 : 6;
  Dims size;
  Dims step;
  Dims count;
  for (int axis = 0; axis < rank; ++axis) {
    size.push(trial.between(1, longest));
    step.push(choose_step(trial, size[axis] + 1));
    count.push(trial.skewed(1, 4 * longest / step[axis]));
  }
  const Reducer reducer = trial.pick({Reducer::kQuantile, Reducer::kMad, Reducer::kMode});
  check_grid(trial, {size, step, count}, reducer, !trial.one_in(3));
}

PROPERTY("order", 300, "a 3 × 3 median is right for any number of rows, columns and channels") {
  const Dims count = Dims::of({trial.between(1, 2), trial.skewed(1, 40), trial.skewed(1, 70), trial.skewed(1, 4)});
  const Dims step = Dims::of({1, trial.pick({1, 1, 1, 2}), trial.pick({1, 1, 1, 3}), 1});
  check_grid(trial, {Dims::of({1, 3, 3, 1}), step, count}, Reducer::kQuantile);
}

PROPERTY("order", 90, "quantiles of large rectangles are right, be they tall, wide or stepped") {
  const Dims size = trial.pick({Dims::of({trial.between(4, 60), trial.between(4, 60), 1}),
                                Dims::of({trial.between(12, 40), trial.between(12, 40), 1}),
                                Dims::of({trial.between(4, 24), trial.between(300, 400), 1}),
                                Dims::of({trial.between(250, 400), trial.between(4, 24), 1})});
  const Dims step = Dims::of({choose_step(trial, 3), choose_step(trial, 3), 1});
  const Dims count = Dims::of({trial.skewed(1, 250 / step[0]), trial.skewed(1, 700 / step[1]), trial.skewed(1, 2)});
  check_grid(trial, {size, step, count}, Reducer::kQuantile);
}

PROPERTY("order", 8, "quantiles are right on either side of 65,535 cells") {
  const Dims size = Dims::of({trial.between(255, 256), 257});
  check_grid(trial, {size, Dims(2, 1), Dims::of({3, 4})}, Reducer::kQuantile);
}

/// Ranges that slide, grow from the first row, or lie apart.
struct Ranges {
  std::vector<int32_t> starts;
  std::vector<int32_t> stops;

  explicit Ranges(Choices& choices) {
    const Index kind = choices.between(0, 2);
    const Index length = choices.skewed(1, 400);
    Index start = 0;
    Index stop = 0;
    Choices bulk = choices.fork();
    for (Index left = choices.skewed(1, kind == 2 ? 8000 / (length + 20) : 5000); left > 0; --left) {
      if (kind == 2) start = stop + bulk.pick({0, 0, 0, 1, 100});
      stop = kind == 2 ? start + bulk.between(0, length) : stop + bulk.pick({1, 1, 1, 0, 3});
      if (kind == 0) start = std::clamp(stop - length + bulk.between(0, 2), start, stop);
      starts.push_back(static_cast<int32_t>(start));
      stops.push_back(static_cast<int32_t>(stop));
    }
  }

  Chunk chunk(Offset pitch) const { return {starts.data(), stops.data(), std::ssize(starts), stops.back(), pitch}; }

  template <class T>
  std::vector<T> cells(const std::vector<T>& tile, Offset pitch, Index result) const {
    std::vector<T> window;
    for (Index row = starts[result / pitch]; row < stops[result / pitch]; ++row) {
      window.push_back(tile[row * pitch + result % pitch]);
    }
    return window;
  }
};

PROPERTY("order", 300,
         "order statistics of ranges are those of the sorted window, whether they slide, grow or lie apart") {
  const Ranges ranges(trial);
  const Chunk chunk = ranges.chunk(trial.pick({1, 1, 3}));
  const Statistic statistic = choose_statistic(trial, any_order(trial), 8);
  const std::vector<double> tile = choose_values(trial, DType::kFloat64, (chunk.rows + 1) * chunk.pitch);
  std::vector<double> results(chunk.count * chunk.pitch);
  Context context;
  Workspace space(context);
  reduce_ranges_in_order(space, chunk, statistic, tile.data(), results.data());
  for (Index i = std::ssize(results) - 1; i >= 0; i -= trial.between(1, 1 + std::ssize(results) / 10)) {
    expect_statistic(statistic, i, results[i], ranges.cells(tile, chunk.pitch, i));
  }
}

PROPERTY("order", 60,
         "the mode of 64-bit integers tells apart neighbours, and values with the same bits and another sign") {
  const Ranges ranges(trial);
  const Chunk chunk = ranges.chunk(1);
  std::vector<__int128> tile(chunk.rows + 1);
  Choices bulk = trial.fork();
  for (auto& cell : tile) {
    const uint64_t bits = bulk.pick<uint64_t>({0, uint64_t{1} << 63}) + static_cast<uint64_t>(bulk.between(-2, 2));
    cell = bulk.one_in(8) ? 0 : wide_cell(bits, bulk.pick({DType::kInt64, DType::kUint64}));
  }
  const Statistic statistic{Reducer::kMode, trial.between(1, 3)};
  const auto check = [&](Wide got, std::vector<__int128> window) {
    std::erase(window, 0);
    const bool has_enough = std::ssize(window) >= statistic.min_periods;
    expect((count_in(got) >= statistic.min_periods) == has_enough, "the count says whether there are enough values");
    if (has_enough) expect(got >> kWideCountBits == slow_mode(window) >> kWideCountBits, "the mode is exact");
  };
  Context context;
  Workspace space(context);
  std::vector<__int128> results(chunk.count);
  exact_modes_of_ranges(space, chunk, statistic, tile.data(), results.data());
  for (Index i = 0; i < chunk.count; i += 1 + chunk.count / 10) check(results[i], ranges.cells(tile, 1, i));

  const Index size = trial.skewed(1, std::ssize(tile));
  const Index count = std::ssize(tile) - size + 1;
  const Wide* modes = exact_modes(space, {Dims(1, size), Dims(1, 1), Dims(1, count)}, statistic, tile.data());
  for (Index i = 0; i < count; i += 1 + count / 10) check(modes[i], {tile.begin() + i, tile.begin() + i + size});
}

}  // namespace
}  // namespace ndwindow::test
