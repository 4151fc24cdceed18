#include "rolling/ranges.hpp"

#include "array/io.hpp"
#include "array/tiles.hpp"
#include "rolling/exact.hpp"
#include "rolling/monoids.hpp"
#include "rolling/ordered.hpp"
#include "rolling/slide.hpp"

namespace ndwindow {
namespace {

/// Consecutive windows over a tile of `rows` rows of `pitch` cells. The lists count rows of the tile.
struct Chunk {
  const int32_t* starts;
  const int32_t* stops;
  Offset count;
  Offset rows;
  Offset pitch;
  Offset longest;
};

/// The block scan of slide.hpp with blocks of varying length: a queue made of two stacks. The rows before `split`
/// have their suffixes stored, and those from it on are merged into `newer`.
template <class Op>
void scan_ranges(Workspace& space, const Op& op, const Chunk& chunk, const typename Op::Value* tile,
                 typename Op::Value of_nothing, typename Op::Value* out) {
  auto* suffixes = space.scratch[2].get<typename Op::State>(space.context, chunk.longest);
  if (suffixes == nullptr) return;
  const Offset pitch = chunk.pitch;
  for (Offset column = (pitch - 1) / Op::kLanes * Op::kLanes; column >= 0; column -= Op::kLanes) {
    const auto* cells = tile + column;
    auto* result = out + column;
    typename Op::State newer{};
    Offset split = 0;
    Offset merged = 0;
    for (Offset i = 0; i < chunk.count; ++i, result += pitch) {
      const Offset start = chunk.starts[i];
      const Offset stop = chunk.stops[i];
      if (start == stop) {
        for (Offset lane = 0; lane < Op::kLanes; ++lane) result[lane] = of_nothing;
        continue;
      }
      if (start >= split) {
        split = merged = stop;
        auto state = suffixes[0] = op.lift(cells + (stop - 1) * pitch);
        for (Offset k = 1; k < stop - start; ++k) {
          suffixes[k] = state = extend<Side::kEarlier>(op, state, cells + (stop - 1 - k) * pitch, k);
        }
      }
      for (; merged < stop; ++merged) {
        const auto* cell = cells + merged * pitch;
        newer = merged == split ? op.lift(cell) : extend<Side::kLater>(op, newer, cell, merged - split);
      }
      const auto older = suffixes[split - 1 - start];
      op.finish(result, merged > split ? op.merge(older, newer) : older);
    }
  }
}

class RangeReducer {
 public:
  RangeReducer(Context& context, const Statistic& statistic) : space_(context), statistic_(statistic) {}

  /// `x` is the chunk's tile, whose first row is `first_row` of the data.
  void reduce(const Chunk& chunk, const Array& x, Index first_row, const Array& out) {
    Context& context = space_.context;
    const bool is_exact = needs_exact(statistic_, x.dtype, out.dtype, chunk.longest);
    const Values tile{space_.next<double>(x.size()), is_exact ? exact_dtype(x.dtype) : DType::kFloat64};
    read(context, x, tile.dtype, tile.data);
    if (is_exact) return reduce_exactly(chunk, widened(space_, tile, x.size()), out);

    auto* results = space_.next<double>(out.size());
    if (results == nullptr) return;
    const auto* values = static_cast<const double*>(tile.data);
    if (statistic_.reducer == Reducer::kQuantile) {
      for (Offset column = 0; column < chunk.pitch; ++column) slide_quantile(chunk, values + column, results + column);
    } else {
      const double of_nothing = statistic_.reducer == Reducer::kCount ? 0 : kNaN;
      with_monoid(statistic_, [&](const auto& op) { scan_ranges(space_, op, chunk, values, of_nothing, results); });
    }
    for (Offset i = 0; i < chunk.count && statistic_.is_position(); ++i) {
      const auto start = static_cast<double>(statistic_.first_position + first_row + chunk.starts[i]);
      for (Offset column = 0; column < chunk.pitch; ++column) results[i * chunk.pitch + column] += start;
    }
    write_results(context, out, DType::kFloat64, results, statistic_.empty);
  }

 private:
  void reduce_exactly(const Chunk& chunk, const Wide* tile, const Array& out) {
    auto* results = space_.next<Wide>(out.size());
    if (results == nullptr) return;
    scan_ranges(space_, ExactOp{statistic_.reducer}, chunk, tile, kNoResult, results);
    for (Offset i = 0; i < chunk.count; ++i) {
      if (chunk.stops[i] - chunk.starts[i] >= statistic_.min_periods) continue;
      for (Offset column = 0; column < chunk.pitch; ++column) results[i * chunk.pitch + column] = kNoResult;
    }
    write_exact(space_.context, out, results, statistic_.empty);
  }

  void slide_quantile(const Chunk& chunk, const double* cells, double* out) {
    auto* offsets = space_.scratch[0].get<Offset>(space_.context, chunk.rows);
    if (offsets == nullptr) return;
    for (Offset row = 0; row < chunk.rows; ++row) offsets[row] = row * chunk.pitch;
    RankSet set;
    if (!set.reset(space_.context, set_memory_, cells, offsets, chunk.rows)) return;
    QuantileQuery query(statistic_);
    for (Offset i = 0, start = 0, stop = 0; i < chunk.count; ++i) {
      for (; stop < chunk.stops[i]; ++stop) set.add(stop);
      for (; start < chunk.starts[i]; ++start) set.remove(start);
      out[i * chunk.pitch] = query.of(set);
    }
  }

  Workspace space_;
  const Statistic& statistic_;
  SetMemory set_memory_;
};

}  // namespace

void rolling_ranges(Context& context, const Array& x, const Array& starts, const Array& stops,
                    const Statistic& statistic, const Array& out) {
  if (out.size() == 0) return;
  const Index budget = std::max<Index>(context.tile_bytes / Index{sizeof(double)}, 1);
  const Index fewest =
      ceil_div(budget, statistic.reducer == Reducer::kQuantile ? 8 : std::min<Index>(out.row(0).size(), 8));
  RangeReducer reducer(context, statistic);
  Buffer list_buffer;
  Index longest = 0;
  for (Index first = 0; first < out.shape[0] && context.ok();) {
    // A chunk reads its first window's rows again, so it should be a few windows long.
    const Index count = std::min(std::max(fewest, std::min(4 * longest, longest + 64 * budget)), out.shape[0] - first);
    auto* lists = list_buffer.get<int32_t>(context, 2 * count);
    if (lists == nullptr) return;
    read(context, starts.rows(first, count), DType::kInt32, lists);
    read(context, stops.rows(first, count), DType::kInt32, lists + count);
    if (!context.ok()) return;
    const int32_t first_row = lists[0];
    longest = 0;
    for (Offset i = 0; i < count; ++i) {
      longest = std::max<Index>(longest, (lists[count + i] -= first_row) - (lists[i] -= first_row));
    }
    if (longest > kMaxWindowCells) return context.fail(Status::kWindowTooLarge, longest);

    const Array rows = x.rows(first_row, lists[2 * count - 1]);
    const Array results = out.rows(first, count);
    Dims tile(x.rank(), 1);
    tile[0] = count;
    tile = grow_tile(results.shape, 32 * budget * count / std::max(count, rows.shape[0]), tile);
    for (Tiles tiles(results.shape, tile); context.ok() && tiles.next();) {
      Dims extent = tiles.extent;
      extent[0] = rows.shape[0];
      const Chunk chunk{lists,
                        lists + count,
                        static_cast<Offset>(count),
                        static_cast<Offset>(rows.shape[0]),
                        static_cast<Offset>(product(tiles.extent) / count),
                        static_cast<Offset>(longest)};
      reducer.reduce(chunk, rows.box(tiles.origin, extent), first_row, results.box(tiles.origin, tiles.extent));
    }
    first += count;
  }
}

}  // namespace ndwindow
