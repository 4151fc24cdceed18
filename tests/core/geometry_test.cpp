// Positions only: per-axis arithmetic, boundaries, where windows and tiles lie, and convolution index maps.
#include "support/property.hpp"
#include "support/windows.hpp"
#include "utils/scan.hpp"

namespace ndwindow::test {
namespace {

TEST_CASE("a product stops growing just above the largest index, and is still 0 with a later 0") {
  CHECK(product({}) == 1);
  CHECK(product(Dims::of({kMaxIndex, 1})) == kMaxIndex);
  CHECK(product(Dims(kMaxRank, kMaxIndex)) > kMaxIndex);
  CHECK(product(Dims::of({Index{1} << 32, Index{1} << 32})) > kMaxIndex);
  CHECK(product(Dims::of({kMaxIndex, kMaxIndex, 0})) == 0);
}

PROPERTY("geometry", 200, "advance, dense_strides and list_offsets agree on row-major order") {
  const Dims shape = trial.shape(trial.pick({1, 2, 3, 5, 0}), 60);
  if (product(shape) == 0) return;
  Dims strides = shape;
  for (Index& stride : strides) stride = trial.between(-9, 9);
  std::vector<Index> offsets(product(shape));
  list_offsets(shape, strides, offsets.data());
  Dims index(shape.size(), 0);
  for (Index i = 0; i < product(shape); ++i) {
    expect(index == index_at(i, shape), "advance reaches the next index");
    expect_equal("the dense offset", dot(index, dense_strides(shape, 3)), 3 * i);
    expect_equal("the listed offset", offsets[i], dot(index, strides));
    expect(advance(index, shape) == (i + 1 < product(shape)), "advance stops after the last index");
  }
  expect(index == Dims(shape.size(), 0), "advance ends at zero");
}

PROPERTY("geometry", 1000, "division rounds the same way on both sides of zero") {
  const Index a = choose_position(trial, 0, 20);
  const Index b = trial.skewed(1, trial.one_in(2) ? 8 : kMaxIndex);
  trial.note(a, "by", b);
  expect(floor_div(a, b) * b <= a && a < floor_div(a, b) * b + b, "floor_div rounds down");
  expect(ceil_div(a, b) * b >= a && a > ceil_div(a, b) * b - b, "ceil_div rounds up");
  expect_equal("floor_mod", floor_mod(a, b), (a % b + b) % b);
}

PROPERTY("geometry", 2000, "steps_within gives the steps that lie in a range, for a delta of any sign") {
  const Index first = trial.between(-20, 20);
  const Index delta = trial.between(-4, 4);
  const Index count = trial.between(0, 12);
  const Range range{trial.between(-20, 20), trial.between(-20, 20)};
  trial.note("first", first, "delta", delta, "count", count, "from", range.start, "to", range.stop);
  const Range got = steps_within(first, delta, count, range);
  Index inside = 0;
  for (Index i = 0; i < count; ++i) {
    const bool is_inside = first + i * delta >= range.start && first + i * delta < range.stop;
    expect(is_inside == (i >= got.start && i < got.stop), "a step is listed if it lies in the range");
    inside += is_inside ? 1 : 0;
  }
  expect_equal("the length", got.length(), inside);
}

TEST_CASE("the twin of the boundaries is numpy.pad") {
  const auto padded = [](Boundary boundary) {
    std::string cells;
    for (Index position = -5; position < 8; ++position) cells += "-abc"[cell_read(boundary, 3, position) + 1];
    return cells;
  };
  CHECK(padded(Boundary::kConstant) == "-----abc-----");
  CHECK(padded(Boundary::kEdge) == "aaaaaabcccccc");
  CHECK(padded(Boundary::kReflect) == "babcbabcbabcb");
  CHECK(padded(Boundary::kSymmetric) == "bccbaabccbaab");
  CHECK(padded(Boundary::kWrap) == "bcabcabcabcab");
}

PROPERTY("geometry", 3000, "segments cover a lattice in order, and read what the boundary says at any distance") {
  const Boundary boundary = choose_boundary(trial);
  const Index length = trial.skewed(boundary == Boundary::kConstant ? 0 : 1, trial.one_in(10) ? kMaxIndex : 12);
  const Lattice lattice{choose_position(trial, length, 30), trial.between(0, 30),
                        trial.skewed(1, trial.one_in(10) ? kMaxIndex / 30 : 30)};
  trial.note("length", length, "first", lattice.first, "count", lattice.count, "step", lattice.step);
  for (Index at = 0; at < lattice.count;) {
    const Segment segment = segment_at(boundary, length, lattice, at);
    expect(segment.at == at && segment.count > 0 && segment.end() <= lattice.count, "a segment lies on the lattice");
    for (Index i = 0; i < segment.count; ++i, ++at) {
      const Index position = lattice.first + at * lattice.step;
      const Index wanted = cell_read(boundary, length, position);
      expect_equal("the cell", segment.is_fill ? kFill : segment.cell + i * segment.delta, wanted);
      expect_equal("the cell a period on", cell_read(boundary, length, position + period_of(boundary, length)), wanted);
    }
  }
  expect_equal("the count past the last point", segment_at(boundary, length, lattice, lattice.count).count, 0);
}

PROPERTY("geometry", 3000, "place_windows pads as each name says, and counts every window that fits") {
  const WindowSpec spec = choose_spec(trial, 12);
  const Index length = trial.between(0, 30);
  trial.note("length", length, "size", spec.size, "step", spec.step, "dilation", spec.dilation, "pad", spec.pad);
  AxisWindows got;
  trial.run([&](Context& context) { got = place_windows(context, spec, length); });
  const AxisWindows wanted = place_slowly(spec, length);
  expect_equal("the count", got.count, wanted.count);
  expect_equal("before", got.before, wanted.before);
  expect_equal("after", got.after, wanted.after);
  expect_equal("the span", got.span(), (spec.size - 1) * spec.dilation + 1);
  const Range interior = got.interior(length);
  for (Index window = 0; window < got.count; ++window) {
    const Range inside = got.cells_inside(window, length);
    for (Index j = 0; j < spec.size; ++j) {
      const Index cell = window * spec.step - wanted.before + j * spec.dilation;
      expect((cell >= 0 && cell < length) == (j >= inside.start && j < inside.stop), "cells_inside is right");
    }
    expect((inside.length() == spec.size) == (window >= interior.start && window < interior.stop), "interior is right");
  }
}

PROPERTY("geometry", 3000, "place_windows never overflows: it stays within the largest index, or fails as too large") {
  const auto large = [&](Index least) {
    return trial.one_in(4) ? kMaxIndex - trial.between(0, 2) : trial.skewed(least, trial.one_in(2) ? kMaxIndex : 4);
  };
  const WindowSpec spec{large(1), large(1), large(1), trial.up_to(Pad::kCover), large(0), large(0)};
  const Index length = large(1);
  trial.note(length, spec.size, spec.step, spec.dilation, spec.pad, spec.before, spec.after);
  AxisWindows got;
  const Outcome outcome = trial.attempt([&](Context& context) { got = place_windows(context, spec, length); });
  const Whole span = Whole{spec.size - 1} * spec.dilation + 1;
  if (outcome.status == Status::kTooLarge) {
    const Whole padding = spec.pad == Pad::kExplicit ? spec.before + spec.after : spec.pad == Pad::kNone ? 0 : span - 1;
    return expect(span > kMaxIndex || length + padding > kMaxIndex, "only what is too large is refused");
  }
  outcome.expect_status(Status::kOk);
  const Whole padded = Whole{length} + got.before + got.after;
  expect(span <= kMaxIndex && padded <= kMaxIndex, "what is too large is refused");
  expect(got.count == 0 || Whole{got.count - 1} * spec.step + span <= padded, "the last window fits");
  expect(Whole{got.count} * spec.step + span > padded, "one more would not");
}

PROPERTY("geometry", 300, "tiles cover each axis, and the last moves back to end at the edge") {
  const Dims shape = trial.shape(trial.pick({1, 2, 3}), trial.one_in(20) ? 3000 : 100);
  Dims size, step, shift, counts;
  std::vector<Index> starts[3];
  for (int axis = 0; axis < shape.size(); ++axis) {
    size.push(trial.skewed(1, shape[axis] + 2));
    step.push(trial.between(1, size[axis]));
    shift.push(trial.one_in(2) ? size[axis] / 2 : 0);
    for (Index start = 0; start + size[axis] < shape[axis]; start += step[axis]) starts[axis].push_back(start);
    if (shape[axis] > 0) starts[axis].push_back(std::max<Index>(shape[axis] - size[axis], 0));
    counts.push(std::ssize(starts[axis]));
    expect_equal("the count", tile_count(shape[axis], size[axis], step[axis]), counts[axis]);
  }
  trial.note("shape", shape, "size", size, "step", step, "shift", shift);
  const TestArray& coords =
      trial.output("coords", DType::kInt32, Dims::of({product(counts), shape.size()}), Layout::kRowMajor);
  trial.run([&](Context& context) { tile_coords(context, shape, size, step, shift, coords); });
  std::vector<Index> wanted;
  for (Index tile = 0; tile < product(counts); ++tile) {
    const Dims index = index_at(tile, counts);
    for (int axis = 0; axis < shape.size(); ++axis) wanted.push_back(starts[axis][index[axis]] + shift[axis]);
  }
  expect_list("coords", coords, wanted);
}

PROPERTY("geometry", 200, "scan_to_csc lists the flat cells of each window, wrapping at the edges") {
  const Dims shape = trial.shape(trial.pick({1, 2, 3}), 100);
  if (product(shape) == 0) return;
  const PerAxis<AxisWindows> windows =
      choose_windows(trial, shape, choose_axes(trial, 0, shape.size()), trial.one_in(10) ? 10000 : 500);
  const Dims counts = counts_of(windows);
  const Dims sizes = sizes_of(windows);
  const Index base = trial.between(0, 1);
  std::vector<Index> columns{base};
  std::vector<Index> cells;
  for (Index window = 0; window < product(counts); ++window) {
    for (Index cell = 0; cell < product(sizes); ++cell) {
      const Dims index = cell_index(windows, index_at(window, counts), index_at(cell, sizes));
      cells.push_back(base + position_read({1, Boundary::kWrap}, shape, index));
    }
    columns.push_back(base + std::ssize(cells));
  }
  const TestArray& indptr = trial.output("indptr", DType::kInt32, std::ssize(columns));
  const TestArray& indices = trial.output("indices", DType::kInt32, std::ssize(cells));
  trial.run([&](Context& context) { scan_to_csc(context, shape, windows, base, indptr, indices); });
  expect_list("indptr", indptr, columns);
  expect_list("indices", indices, cells);
}

}  // namespace
}  // namespace ndwindow::test
