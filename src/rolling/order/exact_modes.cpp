// Modes of integers that float64 cannot tell apart: each is replaced by a small one in the same order, and put back.
#include "rolling/order/order.hpp"
#include "rolling/order/ranking.hpp"

namespace ndwindow {
namespace {

/// A value stands for the rank of its low 64 bits, less the number of cells if it is negative.
class StandIns {
 public:
  /// Null after a failure.
  double* replace(Context& context, const Wide* tile, Offset cells) {
    cells_ = cells;
    Buffer item_buffer;
    Buffer key_buffer;
    auto* items = item_buffer.get<SortItem>(context, Index{2} * cells);
    auto* keys = key_buffer.get<uint64_t>(context, cells);
    low_bits_ = low_bits_buffer_.get<uint64_t>(context, cells);
    auto* stand_ins = stand_in_buffer_.get<double>(context, cells + Stages::kSpare);
    if (!context.ok()) return nullptr;
    for (Offset cell = 0; cell < cells; ++cell) {
      keys[cell] = static_cast<uint64_t>(tile[cell] >> kWideCountBits);
      items[cell] = static_cast<SortItem>(cell);
    }
    sort_by_keys(keys, items, items + cells, cells);
    for (Offset i = 0, rank = 0; i < cells; ++i) {
      const uint32_t cell = cell_of(items[i]);
      low_bits_[i] = keys[cell];
      if (low_bits_[i] != low_bits_[rank]) rank = i;
      stand_ins[cell] = count_in(tile[cell]) == 0 ? kNaN : static_cast<double>(tile[cell] < 0 ? rank - cells : rank);
    }
    return stand_ins;
  }

  /// Each result counts as `enough` values. NaN, and junk that is no stand-in, count as none.
  void restore(const double* modes, Offset count, Index enough, Wide* out) const {
    for (Offset i = 0; i < count; ++i) {
      out[i] = 0;
      if (!(modes[i] >= static_cast<double>(-cells_) && modes[i] < static_cast<double>(cells_))) continue;
      const auto rank = static_cast<Offset>(modes[i]);
      out[i] =
          wide_cell(low_bits_[rank < 0 ? rank + cells_ : rank], rank < 0 ? DType::kInt64 : DType::kUint64) + enough - 1;
    }
  }

 private:
  Offset cells_ = 0;
  uint64_t* low_bits_ = nullptr;  ///< By rank.
  Buffer low_bits_buffer_;
  Buffer stand_in_buffer_;
};

}  // namespace

Wide* exact_modes(Workspace& space, const Grid& grid, const Statistic& statistic, const Wide* tile) {
  const auto cells = static_cast<Offset>(grid.tile_cells());
  StandIns stand_ins;
  const Values small{stand_ins.replace(space.context, tile, cells)};
  if (small.data == nullptr) return nullptr;
  const Values modes = reduce_in_order(space, grid, statistic, small);
  auto* out = space.next<Wide>(cells);
  if (out != nullptr) stand_ins.restore(static_cast<const double*>(modes.data), cells, statistic.min_periods, out);
  return out;
}

void exact_modes_of_ranges(Workspace& space, const Chunk& chunk, const Statistic& statistic, const Wide* tile,
                           Wide* out) {
  StandIns stand_ins;
  Buffer mode_buffer;
  auto* modes = mode_buffer.get<double>(space.context, chunk.count * chunk.pitch);
  const double* small = stand_ins.replace(space.context, tile, chunk.rows * chunk.pitch);
  if (small == nullptr) return;
  reduce_ranges_in_order(space, chunk, statistic, small, modes);
  if (space.context.ok()) stand_ins.restore(modes, chunk.count * chunk.pitch, statistic.min_periods, out);
}

}  // namespace ndwindow
