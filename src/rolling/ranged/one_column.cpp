#include "rolling/ranged/one_column.hpp"

#include <cmath>

#include "simd.hpp"

namespace ndwindow {
namespace {

constexpr Offset kLanes = simd::kLanes<double>;
/// Adding it changes no value, not even the sign of a zero.
constexpr double kNoSum = -0.0;

/// The greatest of the values times `sign`, which is ±1; −∞ if there is none.
double signed_maximum(const double* cell, const double* end, double sign) {
  constexpr Offset kVectors = 4;
  simd::F64 best = simd::splat(-kInfinity);
  for (; end - cell >= kVectors * kLanes; cell += kVectors * kLanes) {
    simd::F64 some = simd::splat(-kInfinity);
    simd::unroll<kVectors>([&](Offset k) { some = simd::max(some, simd::load(cell + k * kLanes) * sign); });
    best = simd::max(best, some);
  }
  for (; cell != end; ++cell) best = simd::max(best, simd::splat(*cell * sign));
  return std::max(best[0], best[1]);
}

/// It reads up to a turn's cells after `end` and masks them, since a loop over the last few would mispredict.
[[gnu::always_inline]] inline double sum_between(const double* cell, const double* end) {
  constexpr Offset kVectors = 4;
  simd::F64 sum{};
  for (; end - cell > kVectors * kLanes; cell += kVectors * kLanes) {
    sum += (simd::load(cell) + simd::load(cell + kLanes)) +
           (simd::load(cell + 2 * kLanes) + simd::load(cell + 3 * kLanes));
  }
  const simd::I32 left = simd::splat(static_cast<int32_t>(end - cell));
  simd::unroll<kVectors>([&](int32_t k) {
    sum += simd::keep(simd::I32{2 * k, 2 * k, 2 * k + 1, 2 * k + 1} < left, simd::load(cell + k * kLanes));
  });
  return sum[0] + sum[1];
}

/// The count, sum, mean, min or max of each range, from its own cells, two at a time.
[[gnu::noinline]] void summarize_each(Chunk chunk, const Statistic& statistic, const double* tile, double* out) {
  const Reducer reducer = statistic.reducer;
  const Index fewest = statistic.min_periods;
  const bool is_extreme = statistic.is_extreme();
  const double sign = reducer == Reducer::kMin ? -1 : 1;
  for (Offset i = 0; i < chunk.count; ++i) {
    const double* cell = tile + chunk.starts[i];
    const double* const end = tile + chunk.stops[i];
    if (is_extreme && fewest == 1) {
      const double best = signed_maximum(cell, end, sign);
      out[i] = best * sign;
      if (best > -kInfinity) continue;
    }
    // Ends that differ rule out equal values, whose mean must be exact, and a sum that is a number rules out NaN.
    if (end - cell >= fewest && (reducer == Reducer::kSum || (reducer == Reducer::kMean && *cell != end[-1]))) {
      const double total = sum_between(cell, end);
      out[i] = reducer == Reducer::kSum ? total : total / static_cast<double>(end - cell);
      if (!std::isnan(total)) continue;
    }
    simd::Mask<double> negated_count{};
    simd::F64 sum{};
    simd::F64 low = simd::splat(kInfinity);
    simd::F64 high = -low;
    const auto add = [&](simd::F64 value) {
      negated_count += simd::is_number(value);
      sum += simd::keep(simd::is_number(value), value);
      low = simd::min(low, value);
      high = simd::max(high, value);
    };
    for (; end - cell >= kLanes; cell += kLanes) add(simd::load(cell));
    if (cell != end) add(simd::F64{*cell, kNaN});

    const Index count = -negated_count[0] - negated_count[1];
    const double least = std::min(low[0], low[1]);
    const double most = std::max(high[0], high[1]);
    double result = sum[0] + sum[1];
    if (reducer == Reducer::kMean) result = least == most ? least : result / static_cast<double>(count);
    if (is_extreme) result = reducer == Reducer::kMin ? least : most;
    out[i] = reducer == Reducer::kCount ? static_cast<double>(count) : count < fewest ? kNaN : result;
  }
}

/// The first or last value of each range that has `fewest`.
void pick_ends(Chunk chunk, bool takes_last, Index fewest, const double* tile, double* out) {
  for (Offset i = 0; i < chunk.count; ++i) {
    Index count = 0;
    double found = kNaN;
    for (Offset k = 0; k < chunk.stops[i] - chunk.starts[i] && count < fewest; ++k) {
      const double value = tile[takes_last ? chunk.stops[i] - 1 - k : chunk.starts[i] + k];
      if (!std::isnan(value) && count++ == 0) found = value;
    }
    out[i] = count < fewest ? kNaN : found;
  }
}

/// The two stacks of `scan_ranges`, for plain sums.
[[gnu::noinline]] void sum_ranges(Chunk chunk, const double* tile, double* suffixes, double* out) {
  suffixes[0] = kNoSum;
  for (Offset i = 0; i < chunk.count;) {
    const Offset split = chunk.stops[i];
    double sum = kNoSum;
    for (Offset k = 1, length = split - chunk.starts[i]; k <= length; ++k) suffixes[k] = sum += tile[split - k];
    sum = kNoSum;
    for (Offset merged = split; i < chunk.count && chunk.starts[i] <= split; ++i) {
      for (const Offset stop = chunk.stops[i]; merged < stop; ++merged) sum += tile[merged];
      out[i] = suffixes[split - chunk.starts[i]] + sum;
    }
  }
}

/// From this many rows to a window, the rows between two starts or stops are enough to add up in vectors.
constexpr Offset kRowsPerHop = 16;

/// `sum_ranges` for windows that hop: a suffix is needed only where one starts.
[[gnu::noinline]] void sum_hopping_ranges(Chunk chunk, const double* tile, double* out) {
  for (Offset first = 0, end = 0; first < chunk.count; first = end) {
    const Offset split = chunk.stops[first];
    while (end < chunk.count && chunk.starts[end] <= split) ++end;
    double sum = kNoSum;
    for (Offset i = end - 1, merged = split; i >= first; merged = chunk.starts[i--])
      out[i] = sum += sum_between(tile + chunk.starts[i], tile + merged);
    sum = kNoSum;
    for (Offset i = first + 1; i < end; ++i)
      out[i] += sum += sum_between(tile + chunk.stops[i - 1], tile + chunk.stops[i]);
  }
}

/// Turns sums into means if asked, and into NaN where a range is too short.
[[gnu::noinline]] void finish_sums(Chunk chunk, bool divides, Index fewest, double* out) {
  const simd::F64 least = simd::splat(static_cast<double>(fewest));
  for (Offset i = 0; i < chunk.count; i += kLanes) {
    using Rows = simd::Vec<uint32_t>;  // Those after the lists' end may hold anything.
    const Rows lengths = simd::load_as<Rows>(chunk.stops + i) - simd::load_as<Rows>(chunk.starts + i);
    const simd::F64 count = simd::low_to_f64(simd::bits_as<simd::I32>(lengths));
    const simd::F64 sum = simd::load(out + i);
    simd::store(out + i, simd::select(count < least, simd::splat(kNaN), divides ? sum / count : sum));
  }
}

/// Whether there are a few cells, and each is a value that clearly differs from the next.
[[gnu::noinline]] bool keeps_moving(const double* tile, Offset rows) {
  const auto moves = [tile](Offset row) {
    const simd::F64 step = simd::load(tile + row + 1) - simd::load(tile + row);
    return step * step > 0;
  };
  if (rows <= kLanes) return false;
  auto all_move = moves(rows - 1 - kLanes);
  for (Offset row = 0; row + kLanes < rows; row += kLanes) all_move &= moves(row);
  return !simd::any(~all_move);
}

/// Gives each range of equal values exactly that mean.
[[gnu::noinline]] void mend_flat_means(Chunk chunk, Index fewest, const double* tile, double* out) {
  Offset flat_stop = 0;  // The cells from the latest flat start up to here are equal.
  for (Offset i = 0; i < chunk.count; ++i) {
    const Offset start = chunk.starts[i];
    const Offset stop = chunk.stops[i];
    if (stop - start < fewest || tile[start] != tile[stop - 1]) continue;
    flat_stop = std::max(flat_stop, start + 1);
    while (flat_stop < stop && tile[flat_stop] == tile[start]) ++flat_stop;
    if (flat_stop >= stop) out[i] = tile[start];
  }
}

}  // namespace

bool reduce_one_column(Workspace& space, const Chunk& chunk, const Statistic& statistic, const double* tile,
                       double* out) {
  const Reducer reducer = statistic.reducer;
  const bool adds = reducer == Reducer::kSum || reducer == Reducer::kMean;
  if (chunk.are_disjoint && (reducer == Reducer::kFirst || reducer == Reducer::kLast)) {
    pick_ends(chunk, reducer == Reducer::kLast, statistic.min_periods, tile, out);
    return true;
  }
  if (chunk.are_disjoint && (adds || reducer == Reducer::kCount || statistic.is_extreme())) {
    summarize_each(chunk, statistic, tile, out);
    return true;
  }
  if (!adds) return false;
  const bool is_plain = keeps_moving(tile, chunk.rows);
  if (!is_plain && has_nan(DType::kFloat64, tile, chunk.rows)) return false;
  if (chunk.rows - chunk.longest >= kRowsPerHop * chunk.count) {
    sum_hopping_ranges(chunk, tile, out);
  } else {
    auto* suffixes = space.suffixes.get<double>(space.context, Index{chunk.longest} + 1);
    if (suffixes == nullptr) return true;
    sum_ranges(chunk, tile, suffixes, out);
  }
  finish_sums(chunk, reducer == Reducer::kMean, statistic.min_periods, out);
  if (!is_plain && reducer == Reducer::kMean) mend_flat_means(chunk, statistic.min_periods, tile, out);
  return true;
}

}  // namespace ndwindow
