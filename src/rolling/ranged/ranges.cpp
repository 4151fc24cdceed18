#include "rolling/ranged/ranges.hpp"

#include <cassert>

#include "array/io.hpp"
#include "array/tiles.hpp"
#include "rolling/ops/cell_reader.hpp"
#include "rolling/ops/with_op.hpp"
#include "rolling/order/order.hpp"
#include "rolling/scan/two_stacks.hpp"

namespace ndwindow {
namespace {

class RangeReducer {
 public:
  RangeReducer(Context& context, const Statistic& statistic) : space_(context), statistic_(statistic) {}

  /// `x` is the chunk's tile, whose first row is `first_row` of the data.
  void reduce(const Chunk& chunk, const Array& x, Index first_row, const Array& out) {
    Context& context = space_.context;
    const bool is_exact = needs_exact(statistic_, x.dtype, out.dtype, chunk.longest);
    CellReader reader(x, statistic_);
    const Box box = box_at(Dims(x.rank(), 0), x.shape);
    if (is_exact) return reduce_exactly(chunk, reader.read_exact(space_, box), out);
    const Values tile = reader.read(space_, box, DType::kFloat64);

    auto* results = space_.next<double>(out.size());
    if (results == nullptr) return;
    const auto* values = static_cast<const double*>(tile.data);
    if (statistic_.family() == Family::kOrder) {
      reduce_ranges_in_order(space_, chunk, statistic_, values, results);
    } else {
      const double of_nothing = statistic_.reducer == Reducer::kCount ? 0 : kNaN;
      with_op(statistic_, [&](const auto& op) { scan_ranges(space_, op, chunk, values, of_nothing, results); });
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
    scan_ranges(space_, ExactOp{statistic_.reducer}, chunk, tile, 0, results);
    write_exact(space_.context, out, results, statistic_);
  }

  Workspace space_;
  const Statistic& statistic_;
};

}  // namespace

void rolling_ranges(Context& context, const Array& x, const Array& starts, const Array& stops,
                    const Statistic& statistic, const Array& out) {
  assert(starts.shape == stops.shape && starts.shape[0] == out.shape[0] && statistic.family() != Family::kWeighted);
  if (out.size() == 0) return;
  const Index budget = std::max<Index>(context.tile_bytes / Index{sizeof(double)}, 1);
  const Index fewest =
      ceil_div(budget, statistic.family() == Family::kOrder ? 8 : std::min<Index>(out.row(0).size(), 8));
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
