// Everything that cuts windows out: extract, patches, ragged windows and lists of cells.
#include "rolling/fixed/cells.hpp"
#include "rows/ragged_windows.hpp"
#include "support/property.hpp"
#include "support/windows.hpp"
#include "window/patches.hpp"

namespace ndwindow::test {
namespace {

/// Only the constant can be read from an empty axis. Gives whether the call was right to succeed.
bool expect_readable(const Outcome& outcome, const Array& x, const Outside& outside, const Array& out) {
  bool is_readable = true;
  for (int axis = 0; axis < x.rank(); ++axis)
    is_readable &= x.shape[axis] > 0 || out.size() == 0 || outside.on(axis) == Boundary::kConstant;
  outcome.expect_status(is_readable ? Status::kOk : Status::kEmptyAxis);
  return is_readable;
}

PROPERTY("gathers", 1000, "extract pads, rolls and crops with every boundary, at any distance") {
  const Dims shape = trial.shape(trial.pick({1, 2, 2, 3, 4}), trial.one_in(30) ? 10000 : 200);
  const TestArray& from = trial.input("from", any_dtype(trial), shape);
  Dims origin(shape.size(), 0);
  Dims extent = shape;
  for (const Index axis : choose_axes(trial, 0, shape.size())) {
    const Index margin = product(extent) < 200 && trial.one_in(3) ? 3 * shape[axis] + 2 : 3;
    origin[axis] = trial.one_in(2) ? choose_position(trial, shape[axis], margin) : -trial.between(0, margin);
    extent[axis] = trial.one_in(4) ? trial.between(0, shape[axis]) : shape[axis] + trial.between(0, 2 * margin);
  }
  trial.note("origin", origin);
  const TestArray& to = trial.output("to", target_dtype(trial, from.dtype), extent);
  const Outside outside = choose_outside(trial, to.dtype, from.rank());
  const Outcome outcome = trial.attempt([&](Context& context) { extract(context, from, origin, outside, to); });
  if (!expect_readable(outcome, from, outside, to)) return;
  Dims cell(extent.size(), 0);
  for (Index i = 0, size = to.size(); i < size; ++i, advance(cell, extent)) {
    Dims index = origin;
    for (int axis = 0; axis < index.size(); ++axis) index[axis] += cell[axis];
    expect_copy(to, i, value_at(from, outside, index));
  }
}

TestArray& patches_output(Trial& trial, DType dtype, const Patches& chosen) {
  Dims shape = chosen.shape();
  if (chosen.placement.paired) shape.take(1);
  return trial.output("out", dtype, shape, Layout::kRowMajor);
}

PROPERTY("gathers", 2000, "patches cuts each patch from its own place, however dense, large or far outside they are") {
  const Dims shape = trial.shape(trial.pick({1, 2, 2, 3, 3, 4}), trial.one_in(20) ? 10000 : 400);
  const TestArray& x = trial.input("x", any_dtype(trial), shape);
  const bool paired = shape.size() > 1 && trial.one_in(5);
  const Patches chosen = choose_patches(trial, shape, paired, trial.one_in(40) ? 20000 : 1000);
  const TestArray& out = patches_output(trial, target_dtype(trial, x.dtype), chosen);
  const Outside outside = choose_outside(trial, out.dtype, x.rank());
  const Outcome outcome = trial.attempt([&](Context& context) { patches(context, x, chosen.placement, outside, out); });
  if (!expect_readable(outcome, x, outside, out)) return;
  const Dims all = chosen.shape();
  Dims index(all.size(), 0);
  for (Index i = 0, size = out.size(); i < size; ++i, advance(index, all)) {
    expect_copy(out, i, value_at(x, outside, chosen.source_of(index)));
  }
}

PROPERTY("gathers", 150, "patches names a coordinate that is no safe whole number, and writes nothing") {
  const TestArray& x = trial.input("x", any_dtype(trial), trial.shape(trial.pick({1, 2, 3}), 30));
  const Patches chosen = choose_patches(trial, x.shape, false, trial.one_in(10) ? 10000 : 100);
  const std::optional<Index> bad = spoil_coordinate(trial, *chosen.coords);
  if (!bad) return;
  const TestArray& out = patches_output(trial, x.dtype, chosen);
  const Outcome outcome = trial.attempt([&](Context& context) { patches(context, x, chosen.placement, {}, out); });
  outcome.expect_status(Status::kBadValue);
  expect_equal("the position", outcome.detail, *bad);
  expect(out.is_unchanged(), "nothing is written");
}

std::vector<Index> choose_offsets(Trial& trial) {
  const Index longest = trial.skewed(1, 60);
  const Index shortest = trial.between(0, 1);
  std::vector<Index> offsets{trial.one_in(3) ? trial.between(0, 5) : 0};
  Choices choices = trial.fork();
  for (Index rows = trial.one_in(50) ? 600 / longest : trial.between(0, 8); rows > 0; --rows) {
    offsets.push_back(offsets.back() + choices.between(shortest, longest));
  }
  return offsets;
}

/// The twin's list of all windows of a ragged array.
struct RaggedTwin {
  std::vector<Index> rows, starts, lengths, mask;
  std::vector<Index> entries;  ///< What each cell of each window reads on axis 0 of the values, or kFill.
  bool reads_empty_row = false;

  RaggedTwin(const std::vector<Index>& offsets, const WindowSpec& spec, Boundary boundary) {
    for (size_t row = 0; row + 1 < offsets.size(); ++row) {
      const Index length = offsets[row + 1] - offsets[row];
      const AxisWindows windows = place_slowly(spec, length);
      reads_empty_row |= length == 0 && windows.count > 0 && boundary != Boundary::kConstant;
      for (Index window = 0; window < windows.count && !reads_empty_row; ++window) {
        rows.push_back(static_cast<Index>(row));
        starts.push_back(window * spec.step - windows.before);
        lengths.push_back(0);
        for (Index j = 0; j < spec.size; ++j) {
          const Index position = starts.back() + j * spec.dilation;
          const Index cell = cell_read(boundary, length, position);
          entries.push_back(cell == kFill ? kFill : offsets[row] + cell);
          mask.push_back(position >= 0 && position < length ? 1 : 0);
          lengths.back() += mask.back();
        }
      }
    }
  }
};

PROPERTY("gathers", 500, "ragged windows stay within their rows, and come with their rows, starts, lengths and mask") {
  const std::vector<Index> offsets = choose_offsets(trial);
  Dims shape = Dims::of({offsets.back() + trial.between(0, 2)});
  for (const Index length : trial.shape(trial.pick({0, 0, 0, 1, 2}), 4)) shape.push(length);
  const TestArray& values = trial.input("values", any_dtype(trial), shape);
  const Ragged ragged{values, trial.list("offsets", DType::kInt32, offsets)};
  const WindowSpec spec = choose_spec(trial, 20);
  trial.note("size", spec.size, "step", spec.step, "dilation", spec.dilation, "pad", spec.pad, spec.before, spec.after);
  const DType dtype = target_dtype(trial, values.dtype);
  const Outside outside = choose_outside(trial, dtype);

  const RaggedTwin twin(offsets, spec, outside.on(0));
  Index count = 0;
  trial.attempt([&](Context& context) { count = count_ragged_windows(context, ragged, spec, outside.on(0)); })
      .expect_status(twin.reads_empty_row ? Status::kEmptyAxis : Status::kOk);
  if (twin.reads_empty_row) return;
  expect_equal("the count", count, std::ssize(twin.rows));

  Dims windows_shape = Dims::of({count, spec.size});
  for (int axis = 1; axis < shape.size(); ++axis) windows_shape.push(shape[axis]);
  const TestArray& windows = trial.output("windows", dtype, windows_shape, Layout::kRowMajor);
  const TestArray& rows = trial.output("rows", DType::kInt32, count);
  const TestArray& starts = trial.output("starts", DType::kInt32, count);
  const TestArray& lengths = trial.output("lengths", DType::kInt32, count);
  const TestArray& mask = trial.output("mask", DType::kUint8, count * spec.size);
  RaggedWindows out{windows, rows, starts, lengths};
  if (trial.one_in(2)) out.mask = mask;
  trial.run([&](Context& context) { ragged_windows(context, ragged, spec, outside, std::nullopt, out); });
  expect_list("rows", rows, twin.rows);
  expect_list("starts", starts, twin.starts);
  expect_list("lengths", lengths, twin.lengths);
  if (out.mask) expect_list("mask", mask, twin.mask);
  const Index cells = values.row(0).size();
  for (Index i = 0, size = windows.size(); i < size; ++i) {
    const Index entry = twin.entries[i / cells];
    expect_copy(windows, i, entry == kFill ? outside.fill : values.at(entry * cells + i % cells));
  }
}

PROPERTY("gathers", 100, "counting ragged windows names an offset that falls or lies outside the values") {
  std::vector<Index> offsets = choose_offsets(trial);
  const TestArray& values = trial.input("values", DType::kInt32, Dims::of({offsets.back()}));
  const Index bad = trial.between(0, std::ssize(offsets) - 1);
  offsets[bad] = trial.one_in(2) ? values.size() + 1 : (bad == 0 ? 0 : offsets[bad - 1]) - 1;
  const Ragged ragged{values, trial.list("offsets", DType::kInt32, offsets)};
  const Outcome outcome =
      trial.attempt([&](Context& context) { count_ragged_windows(context, ragged, {}, Boundary::kConstant); });
  outcome.expect_status(Status::kBadValue);
  expect_equal("the position", outcome.detail, bad);
}

PROPERTY("gathers", 300, "list_window_cells gives every window once and in order, however few fit at a time") {
  const TestArray& x = trial.input("x", real_dtype(trial), trial.shape(trial.pick({1, 2, 3}), 60), Texture::kLimits);
  const PerAxis<AxisWindows> windows = choose_windows(trial, x.shape, choose_axes(trial, 0, x.rank()), 500);
  const Outside outside =
      x.size() == 0 ? Outside{{1, Boundary::kMissing}} : choose_outside(trial, DType::kFloat64, x.rank(), true);
  const Dims counts = counts_of(windows);
  const Dims sizes = sizes_of(windows);
  const Index size = product(sizes);
  const TestArray& cells = trial.output("cells", DType::kFloat64, trial.between(size, size * (product(counts) + 1)));
  for (Index done = 0, count = 0; done < product(counts); done += count) {
    trial.run([&](Context& context) { count = list_window_cells(context, x, windows, outside, done, cells); });
    expect(count > 0 && count * size <= cells.size() && done + count <= product(counts), "the count is possible");
    for (Index i = 0; i < count * size; ++i) {
      const Dims index = cell_index(windows, index_at(done + i / size, counts), index_at(i % size, sizes));
      expect_copy(cells, i, value_at(x, outside, index));
    }
  }
}

}  // namespace
}  // namespace ndwindow::test
