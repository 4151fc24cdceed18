#include "rolling/weighted/weighting.hpp"

#include <cmath>
#include <numeric>

#include "array/io.hpp"
#include "rolling/fast/vector_slide.hpp"
#include "rolling/scan/offsets.hpp"
#include "rolling/weighted/taps.hpp"

namespace ndwindow {
namespace {

using simd::F64;

/// Gaps between lines of results that cost less to compute than to skip.
constexpr Index kJunk = 4;

/// A float32 result is promised to 1e-6 of its terms' magnitudes, which is this many roundings of each term.
constexpr Offset kMostRoundings = 16;
/// float32 sums cannot overflow with values up to the first, and weights within a factor of the second of 1.
constexpr float kLargestSingle = 0x1p100F;
constexpr double kWidestSingleWeight = 0x1p20;

/// How often a term is rounded at most in a float32 pass: its weight, its pair, its product, and each later addition.
Offset roundings_of(const double* weights, Offset count) {
  const Offset pairs = pairs_among(weights, count);
  return count - pairs + (pairs > 0 ? 2 : 1);
}

bool is_lighter(double a, double b) { return std::abs(a) < std::abs(b); }

[[gnu::noinline]] bool has_huge(const float* values, Offset count) {
  constexpr Offset kStep = 8 * simd::kLanes<float>;
  const auto size_at = [](const float* cell) {
    return simd::bits_as<simd::F32>(simd::load_as<simd::I32>(cell) & INT32_MAX);
  };
  simd::F32 largest[4] = {};
  const float* const end = values + count;
  for (; end - values >= kStep; values += kStep) {
    simd::unroll<8>([&](Offset k) { largest[k % 4] = simd::max(largest[k % 4], size_at(values + 4 * k)); });
  }
  const auto is_huge = [](float value) { return std::abs(value) > kLargestSingle; };
  return simd::any(simd::max(simd::max(largest[0], largest[1]), simd::max(largest[2], largest[3])) > kLargestSingle) ||
         std::any_of(values, end, is_huge);
}

template <size_t kVectors>
[[gnu::always_inline]] inline void weigh_present(const Taps<double>& taps, double fewest, const double* in,
                                                 double* out) {
  F64 sums[kVectors] = {};
  F64 counts[kVectors] = {};
  for (Offset j = 0; j < taps.count; ++j) {
    const F64 weight = simd::splat(taps.weights[j]);
    const double* cells = in + taps.offsets[j];
    simd::unroll<kVectors>([&](Offset k) {
      const F64 value = simd::load(cells + 2 * k);
      sums[k] += simd::keep(simd::is_number(value), weight * value);
      counts[k] += simd::keep(simd::is_number(value), simd::splat(1.0));
    });
  }
  simd::unroll<kVectors>(
      [&](Offset k) { simd::store(out + 2 * k, simd::select(counts[k] >= fewest, sums[k], simd::splat(kNaN))); });
}

/// Σw·v over the cells that are not missing, or NaN where those are fewer than `fewest`.
[[gnu::noinline]] void weigh_line_skipping(const Taps<double>& taps, double fewest, const double* in, double* out,
                                           Offset length) {
  constexpr Offset kVectors = simd::kMostTotals / 2;
  Offset k = 0;
  for (; k + 2 * kVectors <= length; k += 2 * kVectors) weigh_present<kVectors>(taps, fewest, in + k, out + k);
  for (; k < length; k += 2) weigh_present<1>(taps, fewest, in + k, out + k);
}

}  // namespace

Weighting::Weighting(Workspace& space, const Statistic& statistic, const Dims& size, DType result_dtype)
    : space_(space), statistic_(statistic) {
  const auto cells = static_cast<Offset>(product(size));
  // The factors follow the weights, and are no more than those.
  weights_ = memory_.get<double>(space.context, Index{2} * cells);
  if (statistic.weights) read(space.context, *statistic.weights, DType::kFloat64, weights_);
  if (!space.context.ok()) return;
  double largest = 0;
  for (Offset j = 0; j < cells; ++j) {
    if (space.footprint != nullptr && space.footprint[j] == 0) continue;
    largest = std::max(largest, std::abs(weights_[count_++] = weights_[j]));
  }
  if (statistic.reducer == Reducer::kWeightedMean) prepare_mean(size, largest);
  if (result_dtype == DType::kFloat32) prepare_singles(size);
}

void Weighting::prepare_mean(const Dims& size, double largest) {
  // A mean is the same for any scale of its weights, and at this one their products stay in range.
  int exponent = 0;
  std::frexp(largest, &exponent);
  for (Offset j = 0; j < count_; ++j) total_ += weights_[j] = std::scalbn(weights_[j], -exponent);
  if (space_.footprint == nullptr) try_factoring(size);
}

void Weighting::prepare_singles(const Dims& size) {
  const bool is_mean = statistic_.reducer == Reducer::kWeightedMean;
  const double* list = factors_ != nullptr ? factors_ : weights_;
  auto* const singles = singles_.get<float>(space_.context, count_);
  float* single = singles;
  Offset roundings = 0;
  for (int axis = 0; axis < (factors_ != nullptr ? size.size() : 1) && single != nullptr; ++axis) {
    const auto count = static_cast<Offset>(factors_ != nullptr ? size[axis] : count_);
    if (count == 1 && factors_ != nullptr) continue;
    roundings += roundings_of(list, count);
    // Each list of a mean adds up to 1, which spares a division and its rounding.
    const double total = is_mean ? std::accumulate(list, list + count, 0.0) : 1;
    for (const double* end = list + count; list != end; ++list) {
      const double weight = *list / total;
      const double size_of_weight = std::abs(weight);
      if (weight != 0 && !(size_of_weight <= kWidestSingleWeight && size_of_weight >= 1 / kWidestSingleWeight)) return;
      *single++ = static_cast<float>(weight);
    }
  }
  if (roundings <= kMostRoundings) single_weights_ = singles;
}

void Weighting::try_factoring(const Dims& size) {
  /// Far below the error that a sum may have, and above the rounding in weights that were computed as a product.
  constexpr double kTolerance = 1e-14;
  const Dims strides = dense_strides(size);
  double* next = weights_ + count_;
  const double* lists[kMaxRank] = {};
  int axes = 0;
  for (int axis = 0; axis < size.size(); ++axis) {
    if (size[axis] == 1) continue;
    lists[axis] = next;
    for (Index j = 0; j < size[axis]; ++j) *next++ = weights_[j * strides[axis]] / (axes > 0 ? weights_[0] : 1);
    ++axes;
  }
  if (axes < 2) return;
  Dims cell(size.size(), 0);
  const double* weight = weights_;
  do {
    double expected = 1;
    for (int axis = 0; axis < size.size(); ++axis) expected *= size[axis] == 1 ? 1 : lists[axis][cell[axis]];
    const bool matches = *weight > 0 && std::abs(expected / *weight - 1) < kTolerance;
    if (!matches) return;
    ++weight;
  } while (advance(cell, size));
  factors_ = weights_ + count_;
}

bool Weighting::is_factored(const Grid& grid) const { return factors_ != nullptr && product(grid.step) == 1; }

template <class T>
T* Weighting::weigh(const Grid& grid, Stages& stages, const T* in, const T* weights, T divisor) {
  const bool has_pivot = std::is_same_v<T, float> && statistic_.reducer == Reducer::kWeightedMean;
  const auto taps_of = [&](const Offset* offsets, Offset first, Offset count, T over) {
    const double* list = (is_factored(grid) ? factors_ : weights_) + first;
    const auto heaviest = has_pivot ? static_cast<Offset>(std::max_element(list, list + count, is_lighter) - list) : -1;
    return Taps<T>{offsets, weights + first, count, pairs_among(list, count), over, heaviest};
  };
  if (!is_factored(grid)) {
    const Taps<T> taps = taps_of(list_cells(space_, grid), 0, count_, divisor);
    T* out = stages.next<T>(space_.context, grid.result_span());
    for (Grid::Lines lines(grid, kJunk); out != nullptr && lines.next();) {
      weigh_line(taps, in + lines.first, out + lines.first, lines.length);
    }
    return out;
  }
  const PerAxis<Pass> passes = passes_of(grid);
  Offset first = 0;
  T* out = nullptr;
  for (const Pass& pass : passes) {
    auto* offsets = space_.offsets.get<Offset>(space_.context, pass.size);
    out = stages.next<T>(space_.context, pass.results());
    if (out == nullptr) return nullptr;
    for (Offset j = 0; j < pass.size; ++j) offsets[j] = j * pass.pitch;
    weigh_line(taps_of(offsets, first, pass.size, &pass + 1 == passes.end() ? divisor : 1), in, out, pass.results());
    first += pass.size;
    in = out;
  }
  return out;
}

double* Weighting::weigh_doubles(const Grid& grid, Stages& stages, const double* in, double divisor) {
  return weigh(grid, stages, in, is_factored(grid) ? factors_ : weights_, divisor);
}

double* Weighting::mean_skipping(const Grid& grid, double* values) {
  const auto cells = static_cast<Offset>(grid.tile_cells());
  auto* flags = space_.counts.next<double>(space_.context, cells);
  if (flags == nullptr) return nullptr;
  vectors::flag_values(values, cells, 0.0, flags);
  double* means = weigh_doubles(grid, space_.values, values, 1);
  const double* totals = weigh_doubles(grid, totals_, flags, 1);
  const auto* counts =
      static_cast<double*>(vectors::slide<double, vectors::Add>(space_, space_.counts, grid, flags).data);
  if (!space_.context.ok()) return nullptr;
  const auto fewest = static_cast<double>(statistic_.min_periods);
  for (Offset k = 0, end = grid.result_span(); k < end; k += 2) {
    const F64 total = simd::load(totals + k);
    simd::store(means + k, simd::select((simd::load(counts + k) >= fewest) & (total != 0),
                                        simd::load(means + k) / total, simd::splat(kNaN)));
  }
  return means;
}

Values Weighting::reduce(const Grid& grid, Values tile) {
  const auto cells = static_cast<Offset>(grid.tile_cells());
  // Where one missing value spoils a window, arithmetic on NaN does the right thing by itself.
  const bool skips = statistic_.min_periods != count_ && has_nan(tile.dtype, tile.data, cells);
  if (tile.dtype == DType::kFloat32) {
    const auto* singles = static_cast<const float*>(tile.data);
    if (!skips && is_factored(grid) == (factors_ != nullptr) && !has_huge(singles, cells))
      return {weigh(grid, space_.values, singles, single_weights_, 1.0F), DType::kFloat32};
    tile = space_.widened(tile, cells);
    if (tile.data == nullptr) return {};
  }
  const auto* values = static_cast<const double*>(tile.data);
  if (statistic_.reducer == Reducer::kWeightedMean) {
    return {skips ? mean_skipping(grid, static_cast<double*>(space_.owned(tile, cells).data))
                  : weigh_doubles(grid, space_.values, values, total_ == 0 ? kNaN : total_)};
  }
  if (!skips) return {weigh_doubles(grid, space_.values, values, 1)};
  const Taps<double> taps{list_cells(space_, grid), weights_, count_};
  auto* out = space_.next<double>(grid.result_span());
  for (Grid::Lines lines(grid, kJunk); out != nullptr && lines.next();) {
    weigh_line_skipping(taps, static_cast<double>(statistic_.min_periods), values + lines.first, out + lines.first,
                        lines.length);
  }
  return {out};
}

}  // namespace ndwindow
