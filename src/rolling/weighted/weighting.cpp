#include "rolling/weighted/weighting.hpp"

#include <cmath>

#include "array/io.hpp"
#include "rolling/fast/vector_slide.hpp"
#include "rolling/scan/offsets.hpp"

namespace ndwindow {
namespace {

using simd::F64;

/// A weighted sum as one shifted load for each cell.
struct Taps {
  const Offset* offsets;
  const double* weights;
  Offset count;
  double min_periods;  ///< Where missing cells are skipped.
  double divisor;      ///< Where they are not.
};

template <size_t kVectors, bool kSkipsMissing>
[[gnu::always_inline]] inline void weigh_vectors(const Taps& taps, const double* in, double* out) {
  F64 sums[kVectors] = {};
  F64 counts[kVectors] = {};
  for (Offset j = 0; j < taps.count; ++j) {
    const F64 weight = simd::splat(taps.weights[j]);
    const double* cells = in + taps.offsets[j];
    simd::unroll<kVectors>([&](Offset k) {
      const F64 value = simd::load(cells + 2 * k);
      sums[k] += kSkipsMissing ? simd::keep(simd::is_number(value), weight * value) : weight * value;
      counts[k] += simd::keep(simd::is_number(value), simd::splat(1.0));
    });
  }
  if (taps.divisor != 1) simd::unroll<kVectors>([&](Offset k) { sums[k] /= taps.divisor; });
  simd::unroll<kVectors>([&](Offset k) {
    simd::store(out + 2 * k,
                kSkipsMissing ? simd::select(counts[k] >= taps.min_periods, sums[k], simd::splat(kNaN)) : sums[k]);
  });
}

template <bool kSkipsMissing>
[[gnu::noinline]] void weigh_line(const Taps& taps, const double* in, double* out, Offset length) {
  Offset k = 0;
  constexpr Offset kVectors = kSkipsMissing ? simd::kMostTotals / 2 : simd::kMostTotals;
  for (; k + 2 * kVectors <= length; k += 2 * kVectors) weigh_vectors<kVectors, kSkipsMissing>(taps, in + k, out + k);
  for (; k < length; k += 2) weigh_vectors<1, kSkipsMissing>(taps, in + k, out + k);
}

/// Gaps between lines of results that cost less to compute than to skip.
constexpr Index kJunk = 4;

template <bool kSkipsMissing>
double* weigh_lines(Workspace& space, const Grid& grid, Stages& stages, Taps taps, const double* in) {
  taps.offsets = list_cells(space, grid);
  auto* out = stages.next<double>(space.context, grid.result_span());
  for (Grid::Lines lines(grid, kJunk); out != nullptr && lines.next();) {
    weigh_line<kSkipsMissing>(taps, in + lines.first, out + lines.first, lines.length);
  }
  return out;
}

}  // namespace

Weighting::Weighting(Workspace& space, const Statistic& statistic, const Dims& size)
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
  if (statistic.reducer == Reducer::kDot) return;
  // A mean is the same for any scale of its weights, and at this one their products stay in range.
  int exponent = 0;
  std::frexp(largest, &exponent);
  for (Offset j = 0; j < count_; ++j) total_ += weights_[j] = std::scalbn(weights_[j], -exponent);
  if (space.footprint == nullptr) try_factoring(size);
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

double* Weighting::weigh(const Grid& grid, Stages& stages, const double* in, double divisor) {
  if (factors_ == nullptr || product(grid.step) > 1) {
    return weigh_lines<false>(space_, grid, stages, {nullptr, weights_, count_, 0, divisor}, in);
  }
  const PerAxis<Pass> passes = passes_of(grid);
  const double* factors = factors_;
  double* out = nullptr;
  for (const Pass& pass : passes) {
    auto* offsets = space_.offsets.get<Offset>(space_.context, pass.size);
    out = stages.next<double>(space_.context, pass.results());
    if (out == nullptr) return nullptr;
    for (Offset j = 0; j < pass.size; ++j) offsets[j] = j * pass.pitch;
    weigh_line<false>({offsets, factors, pass.size, 0, &pass + 1 == passes.end() ? divisor : 1}, in, out,
                      pass.results());
    factors += pass.size;
    in = out;
  }
  return out;
}

double* Weighting::mean_skipping(const Grid& grid, double* values) {
  const auto cells = static_cast<Offset>(grid.tile_cells());
  auto* flags = space_.counts.next<double>(space_.context, cells);
  if (flags == nullptr) return nullptr;
  vectors::flag_values(values, cells, 0.0, flags);
  double* means = weigh(grid, space_.values, values, 1);
  const double* totals = weigh(grid, totals_, flags, 1);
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
  auto* values = static_cast<double*>(tile.data);
  // Where one missing value spoils a window, arithmetic on NaN does the right thing by itself.
  const bool skips =
      statistic_.min_periods != count_ && has_nan(tile.dtype, values, static_cast<Offset>(grid.tile_cells()));
  if (statistic_.reducer == Reducer::kWeightedMean) {
    return {skips ? mean_skipping(grid, static_cast<double*>(space_.owned(tile, grid.tile_cells()).data))
                  : weigh(grid, space_.values, values, total_ == 0 ? kNaN : total_)};
  }
  if (!skips) return {weigh(grid, space_.values, values, 1)};
  const Taps taps{nullptr, weights_, count_, static_cast<double>(statistic_.min_periods), 1};
  return {weigh_lines<true>(space_, grid, space_.values, taps, values)};
}

}  // namespace ndwindow
