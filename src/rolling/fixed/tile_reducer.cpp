#include "rolling/fixed/tile_reducer.hpp"

#include <cmath>

#include "array/io.hpp"
#include "rolling/fast/choose.hpp"
#include "rolling/fixed/general_scan.hpp"
#include "rolling/fixed/in_place.hpp"
#include "rolling/ops/magnitudes.hpp"
#include "rolling/order/order.hpp"

namespace ndwindow {

namespace {

/// The dtype by which to decide on exact arithmetic: that of x, or int64 for integers whose fill is so large that
/// float64 would round a window's sum.
DType cell_dtype(DType dtype, const Outside& outside, Index cells) {
  const double fill = outside.has(Boundary::kConstant) ? outside.fill.get<double>() : 0;
  return is_integer(dtype) && std::abs(fill) * static_cast<double>(cells) >= 0x1p53 ? DType::kInt64 : dtype;
}

/// Whether a kernel's results need no further step: no `empty` in place of NaN, and no positions to make absolute.
bool are_results_final(const Statistic& statistic) { return !statistic.empty && !statistic.is_position(); }

}  // namespace

TileReducer::TileReducer(Context& context, const Array& x, const Outside& outside, const Statistic& statistic,
                         const Dims& size, DType result_dtype, int split_axis)
    : context_(context),
      x_(x),
      outside_(outside),
      statistic_(statistic),
      size_(size),
      cells_(product(size)),
      split_axis_(split_axis),
      result_dtype_(result_dtype),
      has_fill_(outside.has(Boundary::kConstant)),
      has_missing_outside_(outside.has(Boundary::kMissing)),
      reader_(x, statistic, outside, split_axis),
      space_(context) {
  if (statistic.footprint) read_footprint(*statistic.footprint);
  is_exact_ = needs_exact(statistic, cell_dtype(x.dtype, outside, cells_), result_dtype, cells_);
  if (statistic.family() == Family::kWeighted) weighting_.emplace(space_, statistic, size, result_dtype);
}

void TileReducer::read_footprint(const Array& footprint) {
  const auto count = static_cast<Offset>(cells_);
  auto* values = space_.next<double>(count);
  auto* flags = footprint_.get<uint8_t>(context_, count);
  read(context_, footprint, DType::kFloat64, values);
  if (!context_.ok()) return;
  cells_ = 0;
  for (Offset j = 0; j < count; ++j) cells_ += flags[j] = static_cast<uint8_t>(values[j] != 0);
  if (cells_ == 0) context_.fail(Status::kBadValue);
  if (cells_ == count) return;
  space_.footprint = flags;
  space_.footprint_cells = cells_;
}

DType TileReducer::working_dtype(bool reaches_outside) const {
  if (statistic_.min_periods > cells_) return DType::kFloat64;
  const double fill = reaches_outside && has_fill_ ? outside_.fill.get<double>() : 0;
  const bool may_lack_cells = reader_.has_marker() || (reaches_outside && has_missing_outside_);
  const bool bytes =
      x_.dtype == DType::kUint8 && !may_lack_cells && fill >= 0 && fill <= UINT8_MAX && fill == std::floor(fill);
  const bool singles = (x_.dtype == DType::kFloat32 || x_.width() <= 2) &&
                       (std::isnan(fill) || static_cast<double>(static_cast<float>(fill)) == fill);
  const DType narrowest = bytes ? DType::kUint8 : singles ? DType::kFloat32 : DType::kFloat64;
  if (weighting_) return singles && weighting_->takes_singles() ? DType::kFloat32 : DType::kFloat64;
  return statistic_.family() == Family::kOrder ? dtype_for_order(statistic_, size_, narrowest)
                                               : dtype_for_shortcut(statistic_.reducer, cells_, narrowest);
}

Values TileReducer::fetch(const Box& box) {
  const bool is_inside = reader_.is_inside(box);
  const DType dtype = working_dtype(!is_inside);
  const bool may_borrow = is_inside && !statistic_.is_paired() && !reader_.has_marker();
  const Values borrowed = may_borrow ? borrow_tile(x_, box, dtype) : Values{};
  return borrowed.data != nullptr ? borrowed : reader_.read(space_, box, dtype);
}

Values TileReducer::run_kernel(const Grid& grid, Values tile) {
  switch (statistic_.family()) {
    case Family::kOrder: return reduce_in_order(space_, grid, statistic_, tile);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor makes it for this family.
    case Family::kWeighted: return weighting_->reduce(grid, tile);
    case Family::kMergeable: break;
  }
  // Equal values of up to 32 bits leave float64 enough room to add them up exactly; a fill may be any number.
  const MeanNeeds needs{.sums_are_exact = x_.width() < 8 && !has_fill_ && cells_ <= (kMaxIndex >> 32),
                        .wants_float64 = result_dtype_ == DType::kFloat64};
  const std::optional<Values> shortcut = reduce_by_shortcut(space_, grid, statistic_, tile, needs);
  return shortcut ? *shortcut : reduce_by_scan(space_, grid, statistic_, tile);
}

bool TileReducer::survives_kernel(const Grid& grid, Values tile) const {
  const bool is_sum = statistic_.reducer == Reducer::kSum || statistic_.reducer == Reducer::kMean;
  return tile.is_borrowed || (is_sum && space_.footprint == nullptr && passes_of(grid).size() == 1);
}

std::optional<Values> TileReducer::reduce_unscaled(const Grid& grid, Values tile, Values destination) {
  // The search for values that need rescaling comes after the kernel where it can: the tile is then in the cache, and
  // the kernel may have found that there are none.
  const bool searches_after = survives_kernel(grid, tile);
  if (!searches_after && needs_rescaling(grid, tile)) return std::nullopt;
  Values results;
  do {
    tile.is_presumed_complete = tile.is_borrowed && presumes_complete_tiles_;
    space_.destination = destination;
    results = run_kernel(grid, tile);
    if (results.finding == Finding::kMissingCells) presumes_complete_tiles_ = false;
  } while (results.finding == Finding::kMissingCells);
  space_.destination = {};
  if (searches_after && results.finding != Finding::kFiniteSums && needs_rescaling(grid, tile)) return std::nullopt;
  return results;
}

void TileReducer::reduce(const Box& box, const Grid& grid, const Array& part, const Array& unwritten) {
  if (is_exact_) {
    Wide* cells = reader_.read_exact(space_, box);
    if (cells == nullptr) return;
    Wide* results = statistic_.reducer == Reducer::kMode ? exact_modes(space_, grid, statistic_, cells)
                                                         : reduce_exactly(space_, grid, statistic_.reducer, cells);
    results = static_cast<Wide*>(compacted(grid, results, sizeof(Wide)));
    if (context_.ok()) write_exact(context_, part, results, statistic_);
    return;
  }
  const Values tile = fetch(box);
  if (!context_.ok()) return;
  const Values destination = are_results_final(statistic_) ? lend_results(grid, part, unwritten) : Values{};
  if (const std::optional<Values> results = reduce_unscaled(grid, tile, destination)) {
    if (results->data != destination.data) deliver(box, grid, *results, part);
    return;
  }
  const auto kernel = [&](Values scaled) { return static_cast<double*>(run_kernel(grid, scaled).data); };
  const auto cells = static_cast<Offset>(grid.tile_cells());
  deliver(box, grid, {reduce_at_any_magnitude(space_, statistic_, tile, cells, grid.result_span(), kernel)}, part);
}

bool TileReducer::needs_rescaling(const Grid& grid, Values tile) const {
  // Only float64 can hold such values, which may also come from the fill or from y.
  const bool may_be_extreme = x_.dtype == DType::kFloat64 || has_fill_ || statistic_.other;
  return may_be_extreme && context_.ok() && has_extremes(statistic_, tile, static_cast<Offset>(grid.tile_cells()));
}

void TileReducer::deliver(const Box& box, const Grid& grid, Values results, const Array& part) {
  if (results.dtype == part.dtype && are_results_final(statistic_)) {
    Dims strides = grid.result_strides();
    for (Index& stride : strides) stride *= part.width();
    return write_strided(context_, part, static_cast<const std::byte*>(results.data), strides);
  }
  void* dense = compacted(grid, results.data, width_of(results.dtype));
  if (!context_.ok()) return;
  if (statistic_.is_position()) make_positions_absolute(box, grid, static_cast<double*>(dense));
  write_results(context_, part, results.dtype, dense, statistic_.empty);
}

void* TileReducer::compacted(const Grid& grid, void* results, Offset width) {
  if (!context_.ok()) return nullptr;
  CopyAxes axes = copy_axes(grid.count, dense_strides(grid.count, width), grid.result_strides());
  for (CopyAxis& axis : axes) axis.from *= width;
  const auto is_in_place = [](const CopyAxis& axis) { return axis.extent == 1 || axis.to == axis.from; };
  if (std::all_of(axes.begin(), axes.end(), is_in_place)) return results;
  auto* dense = space_.next<std::byte>(product(grid.count) * width);
  if (dense != nullptr) copy_block(dense, static_cast<const std::byte*>(results), axes, width);
  return dense;
}

void TileReducer::make_positions_absolute(const Box& box, const Grid& grid, double* positions) const {
  // Only the windowed axis can have been split, and its second part then follows it.
  const int axis = statistic_.position_axis;
  const bool is_split = split_axis_ == axis;
  const Lattice phases = is_split ? box[axis + 1] : Lattice{0, 1, 0};
  const auto inner = static_cast<Offset>(dense_strides(grid.count)[is_split ? axis + 1 : axis]);
  // Scales the positions and adds a lattice's points, each to `run` of them in turn.
  const auto move_along = [&](const Lattice& starts, Offset run, double scale) {
    const auto step = static_cast<double>(starts.step);
    for (double *at = positions, *end = at + product(grid.count); at < end;) {
      auto start = static_cast<double>(starts.first);
      for (const double* stop = at + starts.count * run; at < stop; start += step) {
        for (const double* next = at + run; at < next; ++at) *at = start + *at * scale;
      }
    }
  };
  move_along({statistic_.first_position + box[axis].first, grid.count[axis], grid.step[axis] * box[axis].step},
             inner * static_cast<Offset>(phases.count), static_cast<double>(box[axis].step));
  if (is_split) move_along(phases, inner, 1);
}

}  // namespace ndwindow
