#include "rolling/fixed/tile_reducer.hpp"

#include <cmath>

#include "array/io.hpp"
#include "rolling/fast/choose.hpp"
#include "rolling/fast/kernels.hpp"
#include "rolling/fixed/general_scan.hpp"
#include "rolling/ops/exact.hpp"
#include "rolling/order/order.hpp"

namespace ndwindow {

namespace {

/// Integers count as int64 next to a fill whose sums float64 would round.
DType cell_dtype(DType dtype, const Outside& outside, Index cells) {
  const double fill = outside.boundary == Boundary::kConstant ? outside.fill.get<double>() : 0;
  return is_integer(dtype) && std::abs(fill) * static_cast<double>(cells) >= 0x1p53 ? DType::kInt64 : dtype;
}

}  // namespace

bool is_missing(const Outside& outside) {
  return outside.boundary == Boundary::kConstant && std::isnan(outside.fill.get<double>());
}

TileReducer::TileReducer(Context& context, const Array& x, const Outside& outside, const Statistic& statistic,
                         const Dims& size, DType result_dtype)
    : context_(context),
      x_(x),
      outside_(outside),
      statistic_(statistic),
      size_(size),
      cells_(product(size)),
      outside_is_missing_(is_missing(outside)),
      is_exact_(needs_exact(statistic, cell_dtype(x.dtype, outside, cells_), result_dtype, cells_)),
      space_(context) {
  if (!statistic.weights) return;
  weights_ = weight_buffer_.get<double>(context, cells_);
  read(context, *statistic.weights, DType::kFloat64, weights_);
}

DType TileReducer::working_dtype(bool reaches_outside) const {
  if (statistic_.min_periods > cells_) return DType::kFloat64;
  const bool has_fill = reaches_outside && outside_.boundary == Boundary::kConstant;
  const double fill = has_fill ? outside_.fill.get<double>() : 0;
  const bool bytes = x_.dtype == DType::kUint8 && fill >= 0 && fill <= UINT8_MAX && fill == std::floor(fill);
  const bool singles = (x_.dtype == DType::kFloat32 || x_.width() <= 2) &&
                       (std::isnan(fill) || static_cast<double>(static_cast<float>(fill)) == fill);
  const DType narrowest = bytes ? DType::kUint8 : singles ? DType::kFloat32 : DType::kFloat64;
  return statistic_.family() == Family::kOrder ? dtype_for_order(statistic_, size_, narrowest)
                                               : dtype_for_shortcut(statistic_.reducer, cells_, narrowest);
}

Values TileReducer::compute(const Grid& grid, Values tile, DType result_dtype) {
  switch (statistic_.family()) {
    case Family::kOrder: return reduce_in_order(space_, grid, statistic_, tile);
    case Family::kWeighted: return dot_product(space_, grid, statistic_, weights_, tile);
    case Family::kMergeable: break;
  }
  // Equal values of up to 32 bits leave float64 enough room to add them up exactly; a fill may be any number.
  const bool has_fill = outside_.boundary == Boundary::kConstant && !outside_is_missing_;
  const MeanNeeds needs{.sums_are_exact = x_.width() < 8 && !has_fill && cells_ <= (kMaxIndex >> 32),
                        .wants_float64 = result_dtype == DType::kFloat64};
  const std::optional<Values> shortcut = reduce_by_shortcut(space_, grid, statistic_, tile, needs);
  return shortcut ? *shortcut : reduce_by_scan(space_, grid, statistic_, tile);
}

void TileReducer::reduce(const Box& box, const Grid& grid, const Array& out) {
  if (is_exact_) return reduce_exactly(box, grid, out);
  const DType dtype = working_dtype(!lies_within(box, x_.shape));
  const Values tile{space_.next<std::byte>((grid.tile_cells() + Stages::kSpare) * width_of(dtype)), dtype};
  read_box(context_, x_, box, outside_, dtype, tile.data);
  if (!context_.ok()) return;
  const Values results = compute(grid, tile, out.dtype);
  if (results.dtype == out.dtype && !statistic_.empty && !statistic_.is_position()) {
    Dims strides = grid.result_strides();
    for (Index& stride : strides) stride *= out.width();
    return write_strided(context_, out, static_cast<const std::byte*>(results.data), strides);
  }
  void* dense = compacted(grid, results.data, width_of(results.dtype));
  if (!context_.ok()) return;
  if (statistic_.is_position()) make_positions_absolute(box, grid, static_cast<double*>(dense));
  write_results(context_, out, results.dtype, dense, statistic_.empty);
}

void TileReducer::reduce_exactly(const Box& box, const Grid& grid, const Array& out) {
  const Values tile{space_.next<int64_t>(grid.tile_cells()), exact_dtype(x_.dtype)};
  // The fill is of the result's dtype and may not fit the tile's, so it goes in once the tile is wide.
  read_box(context_, x_, box, {outside_.boundary, neutral(statistic_.reducer, x_.dtype)}, tile.dtype, tile.data);
  Wide* wide = widened(space_, tile, grid.tile_cells());
  auto* results =
      static_cast<Wide*>(compacted(grid, slide_exact(space_, grid, statistic_.reducer, wide), sizeof(Wide)));
  if (!context_.ok()) return;

  if (outside_.boundary == Boundary::kConstant && (statistic_.min_periods > cells_ || !lies_within(box, x_.shape))) {
    const bool is_unsigned = outside_.fill.dtype == DType::kUint64;
    const Wide fill = is_unsigned ? Wide{outside_.fill.get<uint64_t>()} : Wide{outside_.fill.get<int64_t>()};
    Dims window(grid.rank(), 0);
    Wide* result = results;
    do {
      Index inside = 1;
      for (int axis = 0; axis < grid.rank(); ++axis) {
        const Index first = box[axis].first + window[axis] * grid.step[axis] * box[axis].step;
        inside *= steps_within(first, box[axis].step, grid.size[axis], {0, x_.shape[axis]}).length();
      }
      if (outside_is_missing_) {
        if (inside < statistic_.min_periods) *result = kNoResult;
      } else if (statistic_.reducer == Reducer::kSum) {
        *result += fill * (cells_ - inside);
      } else if (inside < cells_) {
        *result = inside == 0 ? fill : ExactOp{statistic_.reducer}.merge({*result}, {fill}).value;
      }
      ++result;
    } while (advance(window, grid.count));
  }
  write_exact(context_, out, results, statistic_.empty);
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
  const Index axis = statistic_.position_axis;
  const auto inner = static_cast<Offset>(dense_strides(grid.count)[axis]);
  const auto dilation = static_cast<double>(box[axis].step);
  const auto first = static_cast<double>(statistic_.first_position + box[axis].first);
  const double step = static_cast<double>(grid.step[axis]) * dilation;
  for (const double* end = positions + product(grid.count); positions < end;) {
    double start = first;
    for (Index window = 0; window < grid.count[axis]; ++window, start += step) {
      for (Offset k = 0; k < inner; ++k, ++positions) *positions = start + *positions * dilation;
    }
  }
}

}  // namespace ndwindow
