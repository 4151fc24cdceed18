#include "rolling/prefix/series.hpp"

#include "array/list.hpp"
#include "array/tiles.hpp"
#include "rolling/ops/cell_reader.hpp"
#include "rolling/scan/grid.hpp"

namespace ndwindow {
namespace {

/// Where the rows of a column lie apart, a tile has at most this many columns, so that its stretches are long too.
constexpr Index kMostColumns = 128;

/// With this layout each series of a tile is contiguous.
Array rows_last(Array array) {
  array.shape.push(array.shape.take(0));
  array.strides.push(array.strides.take(0));
  return array;
}

class TableScanner {
 public:
  TableScanner(Context& context, const Table& table, const SeriesScan& scan, Offset state_bytes)
      : table_(table),
        scan_(scan),
        state_bytes_(state_bytes),
        space_(context),
        x_(rows_last(table.x)),
        out_(rows_last(table.out)),
        statistic_(table.statistic),
        reader_(x_, statistic_),
        offsets_(context, table.group_offsets ? *table.group_offsets : table.x) {
    if (statistic_.other) statistic_.other = rows_last(*statistic_.other);
    statistic_.position_axis = x_.rank() - 1;
  }

  void run() {
    Context& context = space_.context;
    const Index rows = table_.x.shape[0];
    const Index budget = std::max<Index>(context.tile_bytes / Index{sizeof(double)}, 1);
    const bool takes_long_runs = std::abs(table_.x.strides[0]) == 1 || table_.needs_whole_series;
    Dims tile(x_.rank(), 1);
    tile.back() = std::min(rows, takes_long_runs ? budget : ceil_div(budget, kMostColumns));
    Dims shape = x_.shape;
    shape.back() = tile.back();
    tile = grow_tile(shape, budget, tile);
    const Index tile_rows = budget / (product(tile) / tile.back());

    for (Tiles tiles(shape, tile); context.ok() && tiles.next();) {
      Dims origin = tiles.origin;
      Dims extent = tiles.extent;
      group_ = 0;
      for (Index row = 0; row < rows && context.ok(); row += extent.back()) {
        origin.back() = row;
        extent.back() = stop_of_tile(row, std::min(row + tile_rows, rows)) - row;
        scan_tile(origin, extent);
      }
    }
  }

 private:
  Index start_of(Index group) { return table_.group_offsets ? offsets_[group] : group * table_.x.shape[0]; }

  /// `stop`, or for whole series the end of the group that it would cut.
  Index stop_of_tile(Index start, Index stop) {
    for (Index group = group_; table_.needs_whole_series && space_.context.ok(); ++group) {
      const Index end = start_of(group + 1);
      if (end - start > kMaxWindowCells) space_.context.fail(Status::kWindowTooLarge, end - start);
      if (end >= stop) return end;
      start = end;
    }
    return stop;
  }

  void scan_tile(const Dims& origin, const Dims& extent) {
    Context& context = space_.context;
    const Array out = out_.box(origin, extent);
    const Index first_row = origin[origin.size() - 1];
    const auto rows = static_cast<Offset>(extent[extent.size() - 1]);
    const auto columns = static_cast<Offset>(out.size() / rows);
    const Offset doubles_in_cell = table_.is_exact ? sizeof(Wide) / sizeof(double) : 1;

    const Values cells = read_cells(origin, extent);
    std::byte* in_place = statistic_.empty ? nullptr : lent_exactly(out, DType::kFloat64);
    auto* results = in_place ? reinterpret_cast<double*>(in_place) : space_.next<double>(out.size() * doubles_in_cell);
    const double* numbers = nullptr;
    if (table_.row_numbers != nullptr) {
      const Array part = table_.row_numbers->rows(first_row, rows);
      numbers = reinterpret_cast<const double*>(borrow(context, part, DType::kFloat64, numbers_));
    }
    std::byte* states = states_.get(context, Index{columns} * state_bytes_);

    for (Offset row = 0, stop = 0; row < rows && context.ok(); row = stop) {
      const bool starts_series = start_of(group_) == first_row + row;
      const Index end_of_group = start_of(group_ + 1) - first_row;
      stop = static_cast<Offset>(std::min<Index>(end_of_group, rows));
      if (stop == end_of_group) ++group_;
      for (Offset column = 0; column < columns && stop > row; ++column) {
        const Offset at = (column * rows + row) * doubles_in_cell;
        const double* x = static_cast<const double*>(cells.data) + at;
        scan_.resume({x, x + cells.plane, numbers ? numbers + row : nullptr, results + at, stop - row, first_row + row,
                      starts_series},
                     states + column * state_bytes_);
      }
    }
    if (!context.ok() || in_place != nullptr) return;
    if (table_.is_exact) return write_exact(context, out, reinterpret_cast<Wide*>(results), statistic_);
    write_results(context, out, DType::kFloat64, results, statistic_.empty);
  }

  Values read_cells(const Dims& origin, const Dims& extent) {
    if (table_.is_exact) return {reader_.read_exact(space_, box_at(origin, extent))};
    std::byte* lent = lent_exactly(x_.box(origin, extent), DType::kFloat64);
    if (lent != nullptr && !statistic_.is_paired() && !reader_.has_marker()) return {lent};
    return reader_.read(space_, box_at(origin, extent), DType::kFloat64);
  }

  const Table& table_;
  const SeriesScan& scan_;
  Offset state_bytes_;
  Workspace space_;
  Array x_;
  Array out_;
  Statistic statistic_;
  CellReader reader_;
  ListReader<Index> offsets_;  ///< Never read without groups.
  Index group_ = 0;            ///< Of the next row.
  Buffer numbers_;
  Buffer states_;
};

}  // namespace

void run_scan(Context& context, const Table& table, const SeriesScan& scan, Offset state_bytes) {
  assert(table.x.shape == table.out.shape);
  if (table.out.size() > 0) TableScanner(context, table, scan, state_bytes).run();
}

}  // namespace ndwindow
