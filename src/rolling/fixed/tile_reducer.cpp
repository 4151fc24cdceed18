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

/// Integers count as int64 next to a fill whose sums float64 would round.
DType cell_dtype(DType dtype, const Outside& outside, Index cells) {
  const double fill = outside.boundary == Boundary::kConstant ? outside.fill.get<double>() : 0;
  return is_integer(dtype) && std::abs(fill) * static_cast<double>(cells) >= 0x1p53 ? DType::kInt64 : dtype;
}

}  // namespace

TileReducer::TileReducer(Context& context, const Array& x, const Outside& outside, const Statistic& statistic,
                         const Dims& size, const Array& out, int split_axis)
    : context_(context),
      x_(x),
      out_(out),
      outside_(outside),
      statistic_(statistic),
      size_(size),
      cells_(product(size)),
      split_axis_(split_axis),
      has_fill_(outside.boundary == Boundary::kConstant && !is_missing(outside)),
      reader_(x, statistic, outside, split_axis),
      space_(context) {
  if (statistic.footprint) read_footprint(*statistic.footprint);
  is_exact_ = needs_exact(statistic, cell_dtype(x.dtype, outside, cells_), out.dtype, cells_);
  if (statistic.family() == Family::kWeighted) weighting_.emplace(space_, statistic, size);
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
  const bool has_fill = reaches_outside && outside_.boundary == Boundary::kConstant;
  const double fill = has_fill ? outside_.fill.get<double>() : 0;
  const bool bytes =
      x_.dtype == DType::kUint8 && !reader_.has_marker() && fill >= 0 && fill <= UINT8_MAX && fill == std::floor(fill);
  const bool singles = (x_.dtype == DType::kFloat32 || x_.width() <= 2) &&
                       (std::isnan(fill) || static_cast<double>(static_cast<float>(fill)) == fill);
  const DType narrowest = bytes ? DType::kUint8 : singles ? DType::kFloat32 : DType::kFloat64;
  return statistic_.family() == Family::kOrder ? dtype_for_order(statistic_, size_, narrowest)
                                               : dtype_for_shortcut(statistic_.reducer, cells_, narrowest);
}

Values TileReducer::fetch(const Box& box) {
  const bool is_inside = reader_.is_inside(box);
  const DType dtype = working_dtype(!is_inside);
  const bool may_borrow = is_inside && !statistic_.other && !reader_.has_marker();
  const Values borrowed = may_borrow ? borrow_tile(x_, box, dtype) : Values{};
  return borrowed.data != nullptr ? borrowed : reader_.read(space_, box, dtype);
}

Values TileReducer::compute(const Grid& grid, Values tile) {
  switch (statistic_.family()) {
    case Family::kOrder: return reduce_in_order(space_, grid, statistic_, tile);
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor makes it for this family.
    case Family::kWeighted: return weighting_->reduce(grid, tile);
    case Family::kMergeable: break;
  }
  // Equal values of up to 32 bits leave float64 enough room to add them up exactly; a fill may be any number.
  const MeanNeeds needs{.sums_are_exact = x_.width() < 8 && !has_fill_ && cells_ <= (kMaxIndex >> 32),
                        .wants_float64 = out_.dtype == DType::kFloat64};
  const std::optional<Values> shortcut = reduce_by_shortcut(space_, grid, statistic_, tile, needs);
  return shortcut ? *shortcut : reduce_by_scan(space_, grid, statistic_, tile);
}

void TileReducer::reduce(const Box& box, const Grid& grid, const Array& part) {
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
  // A tile that outlasts its kernel is searched afterwards: by then it is in the cache, and the search may be needless.
  const bool is_sum = statistic_.reducer == Reducer::kSum || statistic_.reducer == Reducer::kMean;
  const bool is_one_sum = is_sum && space_.footprint == nullptr && passes_of(grid).size() == 1;
  const bool outlasts = tile.is_borrowed || is_one_sum;
  if (outlasts || !holds_extremes(grid, tile)) {
    const bool is_final = !statistic_.empty && !statistic_.is_position() && part.storage == out_.storage;
    std::optional<LentResults> lent;
    if (is_final) lent.emplace(space_, grid, part, out_);
    space_.are_sums_finite = false;
    const Values results = compute(grid, tile);
    if (!outlasts || (is_one_sum && space_.are_sums_finite) || !holds_extremes(grid, tile)) {
      if (!lent || !lent->holds(results)) deliver(box, grid, results, part);
      return;
    }
  }
  const auto kernel = [&](Values scaled) { return static_cast<double*>(compute(grid, scaled).data); };
  const auto cells = static_cast<Offset>(grid.tile_cells());
  deliver(box, grid, {reduce_at_any_magnitude(space_, statistic_, tile, cells, grid.result_span(), kernel)}, part);
}

bool TileReducer::holds_extremes(const Grid& grid, Values tile) const {
  // No narrower dtype holds an extreme value.
  const bool may_be_extreme = x_.dtype == DType::kFloat64 || has_fill_ || statistic_.other;
  return may_be_extreme && context_.ok() && has_extremes(statistic_, tile, static_cast<Offset>(grid.tile_cells()));
}

void TileReducer::deliver(const Box& box, const Grid& grid, Values results, const Array& part) {
  if (results.dtype == part.dtype && !statistic_.empty && !statistic_.is_position()) {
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
