#include "rolling/ranged/ranges.hpp"

#include <cassert>
#include <cmath>
#include <span>

#include "array/io.hpp"
#include "array/list.hpp"
#include "array/tiles.hpp"
#include "rolling/ops/cell_reader.hpp"
#include "rolling/ops/magnitudes.hpp"
#include "rolling/ops/with_op.hpp"
#include "rolling/order/order.hpp"
#include "rolling/ranged/one_column.hpp"
#include "rolling/scan/two_stacks.hpp"

namespace ndwindow {
namespace {

/// A chunk is cut short so that this many columns of a table, or the sets of an order statistic, fit in a tile.
constexpr Index kFewestColumns = 8;
/// A chunk reads its first window's rows again, so it should be this many windows long...
constexpr Index kWindowsPerChunk = 4;
/// ...but it reaches at most this many tiles beyond one.
constexpr Index kFurthestTiles = 64;
/// The columns of a chunk that are reduced together fill at most this many tiles.
constexpr Index kLargestTiles = 32;
/// From this many rows to a window, fetching one cell of each costs less than reading them all.
constexpr Index kRowsPerFetch = 32;

class RangeReducer {
 public:
  RangeReducer(Context& context, const Array& x, const Statistic& statistic)
      : space_(context), x_(x), statistic_(statistic), reader_(x, statistic) {}

  /// `box` is the chunk's tile.
  void reduce(const Chunk& chunk, const Box& box, const Array& out) {
    Context& context = space_.context;
    if (needs_exact(statistic_, x_.dtype, out.dtype, chunk.longest)) return reduce_exactly(chunk, box, out);
    if (reduce_to_ends(chunk, box[0].first, out)) return;
    const Values tile = reader_.read(space_, box, DType::kFloat64);
    if (!context.ok()) return;
    if (statistic_.is_against_time()) measure_times(chunk, box[0].first, static_cast<double*>(tile.data) + tile.plane);
    double* results =
        reduce_at_any_magnitude(space_, statistic_, tile, chunk.rows * chunk.pitch, chunk.count * chunk.pitch,
                                [&](Values given) { return compute(chunk, given); });
    if (!context.ok()) return;
    for (Offset i = 0; i < chunk.count && statistic_.is_position(); ++i) {
      const auto start = static_cast<double>(statistic_.first_position + box[0].first + chunk.starts[i]);
      for (Offset column = 0; column < chunk.pitch; ++column) results[i * chunk.pitch + column] += start;
    }
    for (Offset i = 0; i < chunk.count * chunk.pitch && statistic_.ticks_per_unit > 1; ++i)
      results[i] *= statistic_.ticks_per_unit;
    write_results(context, out, DType::kFloat64, results, statistic_.empty);
  }

 private:
  /// Where the times are 64-bit integers, which the plane `y` has rounded, replaces them by their distances from the
  /// start of each run of windows that share rows. So nanoseconds stay exact however many years the series spans.
  void measure_times(const Chunk& chunk, Index first_row, double* y) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a statistic against time has the times.
    const Array& given = *statistic_.other;
    if (!is_integer(given.dtype) || given.width() < 8) return;
    // Times ascend within a window, so the bits of either dtype subtract as unsigned.
    const Array bits{given.storage, DType::kInt64, Dims(1, given.shape[0]), Dims(1, given.strides[0]), given.offset};
    ListReader<Index> times(space_.context, bits);
    uint64_t origin = 0;
    for (Offset i = 0, row = 0; i < chunk.count; ++i) {
      for (row = std::max<Offset>(row, chunk.starts[i]); row < chunk.stops[i]; ++row) {
        const auto time = static_cast<uint64_t>(times[first_row + row]);
        if (row == chunk.starts[i]) origin = time;
        for (double& cell : std::span(y + row * chunk.pitch, chunk.pitch)) {
          if (!std::isnan(cell)) cell = static_cast<double>(time - origin);
        }
      }
    }
  }

  /// Gives the first or last value of long windows of one series from that cell alone. It gives false, having written
  /// nothing, for any other job, and where one of those cells is missing.
  bool reduce_to_ends(const Chunk& chunk, Index first_row, const Array& out) {
    const bool takes_last = statistic_.reducer == Reducer::kLast;
    const bool takes_any_end = (takes_last || statistic_.reducer == Reducer::kFirst) && statistic_.min_periods == 1;
    if (!takes_any_end || x_.rank() > 1 || reader_.has_marker() || chunk.rows < kRowsPerFetch * chunk.count)
      return false;
    Context& context = space_.context;
    auto* offsets = space_.offsets.get<Index>(context, chunk.count);
    std::byte* cells = space_.partials.get(context, Index{chunk.count} * x_.width());
    auto* ends = space_.next<double>(chunk.count);
    if (!context.ok()) return false;
    for (Offset i = 0; i < chunk.count; ++i) {
      // An empty window at the end starts beyond the rows.
      const Index row = std::clamp<Index>(takes_last ? chunk.stops[i] - 1 : chunk.starts[i], 0, chunk.rows - 1);
      offsets[i] = (x_.offset + (first_row + row) * x_.strides[0]) * x_.width();
    }
    if (!x_.storage->read({offsets, chunk.count, x_.width()}, cells)) context.fail(Status::kStorageFailed);
    convert(x_.dtype, cells, DType::kFloat64, ends, chunk.count);
    if (!context.ok() || has_nan(DType::kFloat64, ends, chunk.count)) return false;
    for (Offset i = 0; i < chunk.count; ++i) {
      if (chunk.starts[i] == chunk.stops[i]) ends[i] = kNaN;
    }
    write_results(context, out, DType::kFloat64, ends, statistic_.empty);
    return true;
  }

  double* compute(const Chunk& chunk, Values tile) {
    auto* results = space_.next<double>(Index{chunk.count} * chunk.pitch);
    if (results == nullptr) return nullptr;
    const auto* values = static_cast<const double*>(tile.data);
    if (statistic_.family() == Family::kOrder) {
      reduce_ranges_in_order(space_, chunk, statistic_, values, results);
    } else if (chunk.pitch > 1 || !reduce_one_column(space_, chunk, statistic_, values, results)) {
      const double of_nothing = statistic_.reducer == Reducer::kCount ? 0 : kNaN;
      const auto scan = [&](const auto& op) { scan_ranges(space_, op, chunk, values, of_nothing, results); };
      with_op(statistic_, scan, tile.plane);
    }
    return results;
  }

  void reduce_exactly(const Chunk& chunk, const Box& box, const Array& out) {
    const Wide* tile = reader_.read_exact(space_, box);
    auto* results = space_.next<Wide>(out.size());
    if (results == nullptr) return;
    if (statistic_.reducer == Reducer::kMode) {
      exact_modes_of_ranges(space_, chunk, statistic_, tile, results);
    } else {
      scan_ranges(space_, ExactOp{statistic_.reducer}, chunk, tile, 0, results);
    }
    write_exact(space_.context, out, results, statistic_);
  }

  Workspace space_;
  const Array& x_;
  const Statistic& statistic_;
  CellReader reader_;
};

/// The windows of these lists as a chunk, without its pitch. The lists then count from the first window's start.
[[gnu::noinline]] Chunk chunk_of(int32_t* starts, int32_t* stops, Offset count) {
  constexpr Offset kLanes = simd::kLanes<int32_t>;
  const int32_t first_row = starts[0];
  // Empty windows at the end fill the last vector.
  simd::store(starts + count, simd::splat(stops[count - 1]));
  simd::store(stops + count, simd::splat(stops[count - 1]));
  using Lengths = simd::Vec<uint32_t>;
  Lengths longest{};
  simd::I32 overlaps{};
  for (Offset i = 0; i < count; i += kLanes) {
    const simd::I32 start = simd::load(starts + i);
    const simd::I32 stop = simd::load(stops + i);
    // As unsigned, a start beyond its stop is longer than any window.
    longest = simd::max(longest, simd::bits_as<Lengths>(stop - start));
    overlaps |= simd::load(starts + i + 1) < stop;
    simd::store(starts + i, start - first_row);
    simd::store(stops + i, stop - first_row);
  }
  const auto most = static_cast<int32_t>(std::max({longest[0], longest[1], longest[2], longest[3]}));
  return {starts, stops, count, stops[count - 1], 1, most, !simd::any(overlaps)};
}

}  // namespace

void rolling_ranges(Context& context, const Array& x, const Array& starts, const Array& stops,
                    const Statistic& statistic, const Array& out) {
  assert(starts.shape == stops.shape && starts.shape[0] == out.shape[0] && statistic.family() != Family::kWeighted);
  if (out.size() == 0) return;
  const bool is_order = statistic.family() == Family::kOrder;
  const Index budget = std::max<Index>(context.tile_bytes / Index{sizeof(double)}, 1);
  const Index fewest = ceil_div(budget, is_order ? kFewestColumns : std::min(out.row(0).size(), kFewestColumns));
  RangeReducer reducer(context, x, statistic);
  Buffer start_buffer;
  Buffer stop_buffer;
  Index reach = fewest;  // A chunk's windows start within this many rows, and are at most as many.
  Index wanted = fewest;
  for (Index first = 0; first < out.shape[0] && context.ok();) {
    const Index listed = std::min({wanted, reach, out.shape[0] - first});
    auto* start_list = start_buffer.get<int32_t>(context, listed);
    auto* stop_list = stop_buffer.get<int32_t>(context, listed);
    read(context, starts.rows(first, listed), DType::kInt32, start_list);
    if (!context.ok()) return;
    const Index first_row = start_list[0];
    const Offset count = std::lower_bound(start_list, start_list + listed, first_row + reach) - start_list;
    read(context, stops.rows(first, count), DType::kInt32, stop_list);
    if (!context.ok()) return;
    // Whether the last window shares rows with the next chunk's first, as far as the list shows.
    const bool leads_on = count == listed || start_list[count] < stop_list[count - 1];
    Chunk chunk = chunk_of(start_list, stop_list, count);
    chunk.first_own_row = static_cast<Offset>(first - first_row);
    // Only times that another thread changed while they were read can give the next two faults.
    if (chunk.longest < 0) return context.fail(Status::kBadValue, first);
    for (Offset i = 0; statistic.ranks_own_row && i < count; ++i) {
      const Offset row = chunk.first_own_row + i;
      const bool lacks_own_row = chunk.starts[i] < chunk.stops[i] && (row < chunk.starts[i] || row >= chunk.stops[i]);
      if (lacks_own_row) return context.fail(Status::kBadValue, first + i);
    }
    if (chunk.longest > kMaxWindowCells && (is_order || !chunk.are_disjoint)) {
      return context.fail(Status::kWindowTooLarge, chunk.longest);
    }

    const Array results = out.rows(first, count);
    Dims tile(x.rank(), 1);
    tile[0] = count;
    tile = grow_tile(results.shape, kLargestTiles * budget * count / std::max(count, chunk.rows), tile);
    for (Tiles tiles(results.shape, tile); context.ok() && tiles.next();) {
      Box box = box_at(tiles.origin, tiles.extent);
      box[0] = {first_row, chunk.rows};
      chunk.pitch = static_cast<Offset>(product(tiles.extent) / count);
      reducer.reduce(chunk, box, results.box(tiles.origin, tiles.extent));
    }
    const Index shared = chunk.are_disjoint && (count > 1 || !leads_on) ? 0 : chunk.longest;
    reach = std::max(fewest, std::min(kWindowsPerChunk * shared, shared + kFurthestTiles * budget));
    wanted = count < listed ? 2 * Index{count} : reach;
    first += count;
  }
}

}  // namespace ndwindow
