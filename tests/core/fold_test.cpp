// Putting windows and patches back: fold and stitch.
#include "fold/fold.hpp"

#include <cmath>
#include <numbers>

#include "fold/layers.hpp"
#include "fold/stitch.hpp"
#include "support/estimate.hpp"
#include "support/property.hpp"
#include "support/windows.hpp"
#include "window/tapers.hpp"

namespace ndwindow::test {
namespace {

/// No weight that a BlendTwin chooses is larger: 2 on each of 4 axes.
constexpr double kLargestWeight = 16;

/// A choice of Blend, and the twin that puts values back with it one at a time.
class BlendTwin {
 public:
  /// `sizes` is a window's size on the windowed axes, and 1 on the others.
  BlendTwin(Trial& trial, const Dims& shape, const Dims& sizes, DType result)
      : blend{trial.up_to(Reduce::kWola), choose_boundaries(trial, shape.size()), std::nullopt,
              choose_empty(trial, result)},
        shape_(shape),
        result_(result),
        cells_(product(shape)) {
    trial.note("reduce", blend.reduce);
    if (blend.reduce == Reduce::kMin || blend.reduce == Reduce::kMax) return;
    if (blend.reduce != Reduce::kWola && trial.one_in(2)) return;
    weights_ = &trial.blank("weights", trial.pick({DType::kFloat64, DType::kFloat32, DType::kUint8}), sizes);
    Choices choices = trial.fork();
    blend.fills_holes = blend.reduce == Reduce::kMean && trial.one_in(2);
    trial.note("fills_holes", blend.fills_holes);
    for (Index i = 0, size = product(sizes); i < size; ++i) {
      // As in the Hann window, the first cell of each axis has no weight.
      double product_of_axes = 1;
      for (int axis = 0; axis < sizes.size(); ++axis) {
        const Index cell = index_at(i, sizes)[axis];
        product_of_axes *= sizes[axis] == 1 ? 1 : static_cast<double>(cell == 0 ? 0 : 1 + cell % 2);
      }
      weights_->set(i, Scalar::of(blend.fills_holes    ? product_of_axes
                                  : choices.one_in(20) ? 0
                                                       : 4 * choices.fraction()));
    }
    blend.weights = *weights_;
  }

  /// `index` may lie outside. `cell` is the value's place in its window.
  void add(const Dims& index, Dims cell, double value) {
    if (cells_.empty()) return;
    if (std::isfinite(value)) largest_value_ = std::max(largest_value_, std::abs(value));
    const Index position = position_read(blend.boundaries, shape_, index);
    if (position == kFill) return;
    for (int axis = 0; axis < cell.size() && weights_ != nullptr; ++axis) cell[axis] %= weights_->shape[axis];
    const double weight = weights_ == nullptr ? 1 : real(weights_->at(cell));
    Cell& target = cells_[position];
    const bool is_better = blend.reduce == Reduce::kMin ? value < target.extreme : value > target.extreme;
    if (!target.is_covered || is_better || std::isnan(value)) target.extreme = value;
    target.is_covered = true;
    target.sum.add(weight * value);
    target.plain_sum.add(value);
    target.count += 1;
    target.weight += blend.reduce == Reduce::kWola ? weight * weight : weight;
  }

  void expect_blended(const Outcome& outcome, const TestArray& out) const {
    if (outcome.status == Status::kMeanOverflows && may_refuse_mean()) return;
    // In a float result `empty` stands only in cells that nothing covers, and NaN from the data stays.
    const bool to_integer = is_integer(out.dtype);
    expect_results(outcome, out, to_integer ? blend.empty : std::nullopt, [&](Index position) -> Estimate {
      const Cell& cell = cells_[position];
      if (blend.fills_holes && cell.is_covered && cell.weight == 0) return cell.plain_sum.mean(cell.count, result_);
      if (!cell.is_covered || (blend.divides() && cell.weight == 0)) {
        if (blend.empty) return {to_integer ? kNaN : real(*blend.empty)};
        return {blend.reduce == Reduce::kSum ? 0 : kNaN};
      }
      if (blend.reduce == Reduce::kSum) return cell.sum.total(result_);
      return blend.divides() ? cell.sum.mean(cell.weight, result_) : Estimate{cell.extreme};
    });
  }

  Blend blend;

 private:
  struct Cell {
    Sum sum;
    Sum plain_sum;
    double count = 0;
    double weight = 0;
    double extreme = 0;
    bool is_covered = false;
  };

  /// Once it has seen a huge term, the core cannot tell an overflow from an infinity or a NaN in the data.
  bool may_refuse_mean() const {
    const auto may_not_be_finite = [&](const Cell& cell) {
      const Estimate mean =
          cell.weight == 0 ? cell.plain_sum.mean(cell.count, result_) : cell.sum.mean(cell.weight, result_);
      const bool has_mean = cell.is_covered && (cell.weight != 0 || blend.fills_holes);
      return has_mean && !std::isfinite(mean.value + mean.tolerance);
    };
    return blend.divides() && largest_value_ * kLargestWeight >= kHugeTerm &&
           std::ranges::any_of(cells_, may_not_be_finite);
  }

  Dims shape_;
  DType result_;
  std::vector<Cell> cells_;
  TestArray* weights_ = nullptr;
  double largest_value_ = 0;  ///< The largest finite magnitude that was given.
};

/// A stitch that nothing has been added to.
struct BlankStitch {
  TestArray& totals;
  TestArray& cover;
  Stitching state{totals, cover};

  BlankStitch(Trial& trial, const Dims& shape, const Dims& placed, const Blend& blend)
      : totals(trial.output("totals", DType::kFloat64, shape, Layout::kRowMajor)),
        cover(trial.output("cover", DType::kFloat64, cover_shape(shape, placed), Layout::kRowMajor)) {
    for (Index i = 0, size = totals.size(); i < size; ++i) totals.set(i, Scalar::of(blend.initial()));
    for (Index i = 0, size = cover.size(); i < size; ++i) cover.set(i, Scalar::of(0.0));
  }
  static Dims cover_shape(const Dims& shape, const Dims& placed) {
    Dims lengths = shape;
    for (Index& length : lengths) length = std::min<Index>(length, 1);
    for (const Index axis : placed) lengths[axis] = shape[axis];
    return lengths;
  }
};

PROPERTY("blends", 800, "fold puts every cell of every window where it was read from, at once or through totals") {
  const bool is_large = trial.one_in(20);
  const Dims shape = trial.shape(trial.pick({1, 1, 2, 2, 3, 4}), is_large ? 10000 : 150);
  const Dims windowed = choose_axes(trial, 0, shape.size());
  const PerAxis<AxisWindows> windows = choose_windows(trial, shape, windowed, is_large ? 30000 : 1000);
  const auto first_cell_axis = static_cast<int>(*std::max_element(windowed.begin(), windowed.end())) + 1;
  PerAxis<FoldAxis> axes;
  Dims w_shape(shape.size() + windowed.size(), 0);
  for (int axis = 0; axis < shape.size(); ++axis) {
    axes.push({windows[axis], axis < first_cell_axis ? axis : axis + windowed.size()});
    w_shape[axes[axis].window_axis] = windows[axis].count;
  }
  for (int k = 0; k < windowed.size(); ++k) {
    axes[windowed[k]].cell_axis = first_cell_axis + k;
    w_shape[first_cell_axis + k] = windows[windowed[k]].size;
  }
  const TestArray& w = trial.input("w", real_dtype(trial), w_shape, Texture::kSpikes);
  const TestArray& out = trial.output("out", result_dtype(trial, w.dtype), shape);
  BlendTwin twin(trial, shape, sizes_of(windows), out.dtype);
  const BlankStitch totals(trial, shape, windowed, twin.blend);
  const bool is_at_once = trial.one_in(2);
  const Outcome outcome = trial.attempt([&](Context& context) {
    if (is_at_once) return fold(context, w, axes, twin.blend, out);
    Blend blend = twin.blend;
    blend.may_overflow = fold_add(context, w, axes, blend, totals.state);
    stitch_finish(context, blend, totals.state, out);
  });

  Dims index(w.rank(), 0);
  Dims window(shape.size(), 0);
  Dims cell(shape.size(), 0);
  for (Index i = 0, size = w.size(); i < size; ++i, advance(index, w_shape)) {
    for (int axis = 0; axis < shape.size(); ++axis) {
      window[axis] = index[axes[axis].window_axis];
      if (axes[axis].cell_axis >= 0) cell[axis] = index[axes[axis].cell_axis];
    }
    twin.add(cell_index(windows, window, cell), cell, real(w.at(i)));
  }
  twin.expect_blended(outcome, out);
}

PROPERTY("blends", 600, "stitch puts every cell of every patch where it was read from, in one batch or two") {
  const bool is_large = trial.one_in(5);
  const Dims shape = trial.shape(trial.pick({1, 2, 2, 3, 3, 4}), is_large ? 6000 : 300);
  const Patches chosen = choose_patches(trial, shape, false, is_large ? trial.pick({20, 100, 800, 10000}) : 800);
  const TestArray& p = trial.input("p", real_dtype(trial), chosen.shape(), Texture::kSpikes);
  const TestArray& out = trial.output("out", result_dtype(trial, p.dtype), shape);
  Dims sizes(shape.size(), 1);
  for (const Index axis : chosen.placement.axes) sizes[axis] = chosen.placement.extent[axis];
  BlendTwin twin(trial, shape, sizes, out.dtype);
  const BlankStitch stitch(trial, shape, chosen.placement.axes, twin.blend);

  const Index split = trial.one_in(2) ? trial.between(0, p.shape[0]) : 0;
  for (const Range batch : {Range{0, split}, Range{split, p.shape[0]}}) {
    Placement placement = chosen.placement;
    placement.coords = placement.coords.rows(batch.start, batch.length());
    const Array some = p.rows(batch.start, batch.length());
    trial.run([&](Context& context) {
      twin.blend.may_overflow = stitch_add(context, some, placement, twin.blend, stitch.state);
    });
  }
  const Outcome outcome =
      trial.attempt([&](Context& context) { stitch_finish(context, twin.blend, stitch.state, out); });
  expect(stitch.totals.is_unchanged() && stitch.cover.is_unchanged(), "finishing leaves the state as it is");

  Dims index(p.rank(), 0);
  for (Index i = 0, size = p.size(); i < size; ++i, advance(index, p.shape)) {
    Dims cell = index;
    cell.take(0);
    twin.add(chosen.source_of(index), cell, real(p.at(i)));
  }
  twin.expect_blended(outcome, out);
}

PROPERTY("blends", 400, "blend_layers weighs each layer with its own part of a tile's weights") {
  const Dims shape = trial.shape(trial.pick({1, 2, 2, 3, 3, 4}), trial.one_in(5) ? 3000 : 100);
  const Dims axes = choose_axes(trial, 0, shape.size());
  Dims sizes(shape.size(), 1);
  for (const Index axis : axes) sizes[axis] = std::max<Index>(shape[axis], 1) + trial.between(0, 2);
  Dims stack = Dims::of({trial.between(1, 4)});
  for (const Index length : shape) stack.push(length);
  std::vector<Index> starts;
  for (Index layer = 0; layer < stack[0]; ++layer) {
    for (const Index axis : axes) starts.push_back(trial.between(0, sizes[axis] - shape[axis]));
  }
  const TestArray& layers = trial.input("layers", real_dtype(trial), stack, Texture::kSpikes);
  const TestArray& start_list = trial.list("starts", DType::kInt32, starts);
  const TestArray& out = trial.output("out", result_dtype(trial, layers.dtype), shape);
  BlendTwin twin(trial, shape, sizes, out.dtype);
  const Outcome outcome = trial.attempt([&](Context& context) {
    blend_layers(context, layers.rows(0, stack[0] - 1), layers.row(stack[0] - 1), start_list, axes, twin.blend, out);
  });

  Dims index(stack.size(), 0);
  for (Index i = 0, size = layers.size(); i < size; ++i, advance(index, stack)) {
    Dims in_out = index;
    const Index layer = in_out.take(0);
    Dims in_tile = in_out;
    for (int k = 0; k < axes.size(); ++k) in_tile[axes[k]] += starts[layer * axes.size() + k];
    twin.add(in_out, in_tile, real(layers.at(i)));
  }
  twin.expect_blended(outcome, out);
}

TEST_CASE("a mean whose sum leaves the range of float64 is refused") {
  const double windows[] = {0, 1e308, 1e308, 0};
  double means[3];
  MemoryStorage from(windows);
  MemoryStorage to(means);
  Context context;
  fold(context, Array::dense(from, DType::kFloat64, Dims(2, 2)), {1, {{.size = 2, .count = 2}, 0, 1}}, {Reduce::kMean},
       Array::dense(to, DType::kFloat64, Dims(1, 3)));
  CHECK(context.status() == Status::kMeanOverflows);
}

PROPERTY("blends", 100, "stitch names a coordinate that is no safe whole number, and adds nothing") {
  const Dims shape = trial.shape(trial.pick({1, 2, 3}), 30);
  const Patches chosen = choose_patches(trial, shape, false, trial.one_in(10) ? 8000 : 100);
  const std::optional<Index> bad = spoil_coordinate(trial, *chosen.coords);
  if (!bad) return;
  const TestArray& p = trial.input("p", DType::kFloat32, chosen.shape());
  const Blend blend{Reduce::kMean};
  const BlankStitch stitch(trial, shape, chosen.placement.axes, blend);
  const Outcome outcome =
      trial.attempt([&](Context& context) { stitch_add(context, p, chosen.placement, blend, stitch.state); });
  outcome.expect_status(Status::kBadValue);
  expect_equal("the position", outcome.detail, *bad);
  expect(stitch.totals.is_unchanged() && stitch.cover.is_unchanged(), "nothing is added");
}

PROPERTY("blends", 40, "gaussian weights peak at 1 in the middle, with σ = size / 8 on each axis") {
  const Dims size = trial.shape(trial.pick({1, 2, 3}), 1500);
  if (product(size) == 0) return;
  const TestArray& out = trial.output("out", DType::kFloat64, product(size));
  trial.run([&](Context& context) { gaussian_weights(context, size, out); });
  for (Index i = 0; i < product(size); ++i) {
    const Dims index = index_at(i, size);
    double weight = 1;
    for (int axis = 0; axis < size.size(); ++axis) {
      const double sigmas = 4 * static_cast<double>(2 * index[axis] + 1 - size[axis]) / static_cast<double>(size[axis]);
      weight *= std::exp(-sigmas * sigmas / 2);
    }
    expect_result(out, i, {weight, 1e-13 * weight}, std::nullopt);
  }
}

PROPERTY("blends", 40, "Hann weights are periodic, and 1 on an axis of one cell") {
  const Dims size = trial.shape(trial.pick({1, 2, 3}), 1500);
  if (product(size) == 0) return;
  const TestArray& out = trial.output("out", DType::kFloat64, product(size));
  trial.run([&](Context& context) { hann_weights(context, size, out); });
  for (Index i = 0; i < product(size); ++i) {
    const Dims index = index_at(i, size);
    double weight = 1;
    for (int axis = 0; axis < size.size(); ++axis) {
      const double turn = static_cast<double>(index[axis]) / static_cast<double>(size[axis]);
      if (size[axis] > 1) weight *= 0.5 - 0.5 * std::cos(2 * std::numbers::pi * turn);
    }
    expect_result(out, i, {weight, 2e-15}, std::nullopt);
  }
}

}  // namespace
}  // namespace ndwindow::test
