#include "support/windows.hpp"

namespace ndwindow::test {
namespace {

Index wrapped(Index position, Index period) { return (position % period + period) % period; }

/// The fewest windows that reach the end, with none starting beyond it.
Index covering_count(Index length, Index span, Index step) {
  Index count = 1;
  while ((count - 1) * step + span < length && count * step < length) ++count;
  return count;
}

/// A few short windows, whose step, dilation and padding are vast. One of their cells lies next to the data or in it.
WindowSpec choose_vast_spec(Trial& trial, Index length) {
  const auto vast = [&] { return trial.skewed(1, kMaxIndex / 32); };
  WindowSpec spec{trial.between(1, 3), length + 4 + vast(), trial.one_in(2) ? vast() : 1, Pad::kExplicit};
  const Index windows_before = trial.between(0, 2);
  spec.before = windows_before * spec.step + trial.between(0, spec.size - 1) * spec.dilation;
  spec.before = std::max<Index>(spec.before - trial.between(-1, length), 0);
  const Index reach = (windows_before + trial.between(0, 1)) * spec.step + (spec.size - 1) * spec.dilation + 1;
  spec.step = std::max(spec.step, spec.before / 4);
  spec.after = std::max<Index>(reach - spec.before - length, 0);
  return spec;
}

}  // namespace

Index cell_read(Boundary boundary, Index length, Index position) {
  if (position >= 0 && position < length) return position;
  switch (boundary) {
    case Boundary::kEdge: return position < 0 ? 0 : length - 1;
    case Boundary::kWrap: return wrapped(position, length);
    case Boundary::kReflect:
      return length == 1 ? 0 : std::min(wrapped(position, 2 * length - 2), wrapped(-position, 2 * length - 2));
    case Boundary::kSymmetric: return std::min(wrapped(position, 2 * length), wrapped(-1 - position, 2 * length));
    default: return kFill;
  }
}

Index position_read(const Boundaries& boundaries, const Dims& shape, const Dims& index) {
  Index position = 0;
  for (int axis = 0; axis < shape.size(); ++axis) {
    const Index cell = cell_read(boundary_on(boundaries, axis), shape[axis], index[axis]);
    if (cell == kFill) return kFill;
    position = position * shape[axis] + cell;
  }
  return position;
}

bool reads_missing(const Boundaries& boundaries, const Dims& shape, const Dims& index) {
  for (int axis = 0; axis < shape.size(); ++axis) {
    const bool is_outside = index[axis] < 0 || index[axis] >= shape[axis];
    if (is_outside && boundary_on(boundaries, axis) == Boundary::kMissing) return true;
  }
  return false;
}

Scalar value_at(const TestArray& x, const Outside& outside, const Dims& index) {
  if (reads_missing(outside.boundaries, x.shape, index)) return Scalar::of(kNaN);
  const Index position = position_read(outside.boundaries, x.shape, index);
  return position == kFill ? outside.fill : x.at(position);
}

AxisWindows place_slowly(const WindowSpec& spec, Index length) {
  AxisWindows windows{spec.size, spec.step, spec.size == 1 ? 1 : spec.dilation};
  if (length == 0 && spec.pad != Pad::kExplicit) return windows;
  const Index span = (spec.size - 1) * spec.dilation + 1;
  const auto overhang = [&](Index count) { return std::max<Index>((count - 1) * spec.step + span - length, 0); };
  Index total = span - 1;
  if (spec.pad == Pad::kNone) total = 0;
  if (spec.pad == Pad::kExplicit) total = spec.before + spec.after;
  if (spec.pad == Pad::kSame) total = overhang((length + spec.step - 1) / spec.step);
  if (spec.pad == Pad::kCover) total = overhang(covering_count(length, span, spec.step));
  if (spec.pad == Pad::kExplicit) windows.before = spec.before;
  if (spec.pad == Pad::kStart) windows.before = total;
  if (spec.pad == Pad::kCenter) windows.before = span / 2;
  if (spec.pad == Pad::kSame) windows.before = total / 2;
  windows.after = total - windows.before;
  while (windows.count * spec.step + span <= length + total) ++windows.count;
  return windows;
}

Dims counts_of(const PerAxis<AxisWindows>& windows) {
  Dims counts;
  for (const AxisWindows& axis : windows) counts.push(axis.count);
  return counts;
}

Dims sizes_of(const PerAxis<AxisWindows>& windows) {
  Dims sizes;
  for (const AxisWindows& axis : windows) sizes.push(axis.size);
  return sizes;
}

Dims cell_index(const PerAxis<AxisWindows>& windows, const Dims& window, const Dims& cell) {
  Dims index;
  for (int axis = 0; axis < windows.size(); ++axis) {
    index.push(window[axis] * windows[axis].step - windows[axis].before + cell[axis] * windows[axis].dilation);
  }
  return index;
}

WindowSpec choose_spec(Trial& trial, Index largest) {
  WindowSpec spec{.size = trial.one_in(2) ? trial.skewed(1, largest) : std::min(trial.between(2, 9), largest)};
  if (trial.one_in(3)) spec.step = trial.one_in(3) ? spec.size : trial.skewed(2, spec.size + 3);
  if (trial.one_in(5)) spec.dilation = trial.skewed(2, 6);
  spec.pad = trial.up_to(Pad::kCover);
  if (spec.pad != Pad::kExplicit) return spec;
  spec.before = trial.skewed(0, 2 * spec.size + 3);
  spec.after = trial.skewed(0, 2 * spec.size + 3);
  return spec;
}

PerAxis<AxisWindows> choose_windows(Trial& trial, const Dims& shape, const Dims& axes, Index cells) {
  PerAxis<AxisWindows> windows;
  for (const Index length : shape) windows.push({.count = length});
  const bool is_square = trial.one_in(2);
  WindowSpec spec;
  for (const Index axis : axes) {
    const Index room = cells / std::max<Index>(product(counts_of(windows)) * product(sizes_of(windows)), 1);
    const Index largest = std::max<Index>(std::min(room, 2 * shape[axis] + 3), 1);
    if (!is_square || axis == axes[0] || spec.size > largest) spec = choose_spec(trial, largest);
    // Padding adds windows, so the size may have to shrink further.
    while (spec.size > 1 && place_slowly(spec, shape[axis]).count * spec.size > 2 * room * shape[axis] + 16) {
      spec.size /= 2;
    }
    const AxisWindows& placed = windows[axis] =
        place_slowly(trial.one_in(25) ? choose_vast_spec(trial, shape[axis]) : spec, shape[axis]);
    trial.note("axis", axis, "size", placed.size, "step", placed.step, "dilation", placed.dilation, "before",
               placed.before, "after", placed.after);
  }
  return windows;
}

Dims choose_axes(Trial& trial, int first, int rank) {
  const Index count = trial.between(1, rank - first);
  const bool are_leading = trial.one_in(2);
  const Dims order = trial.permutation(rank - first);
  Dims axes;
  for (Index i = 0; i < count; ++i) axes.push(first + (are_leading ? i : order[i]));
  return axes;
}

Boundary choose_boundary(Trial& trial) {
  const Boundary boundary = trial.one_in(4) ? Boundary::kConstant : trial.up_to(Boundary::kWrap);
  static constexpr const char* kNames[] = {"constant", "edge", "reflect", "symmetric", "wrap"};
  trial.note("boundary", kNames[static_cast<int>(boundary)]);
  return boundary;
}

Boundaries choose_boundaries(Trial& trial, int rank, bool may_be_missing) {
  Boundaries boundaries;
  for (const int count = trial.one_in(2) ? 1 : rank; boundaries.size() < count;) {
    const bool is_missing = may_be_missing && count > 1 && trial.one_in(3);
    if (is_missing) trial.note("boundary missing");
    boundaries.push(is_missing ? Boundary::kMissing : choose_boundary(trial));
  }
  return boundaries;
}

Outside choose_outside(Trial& trial, DType fill_dtype, int rank, bool may_be_missing) {
  Outside outside{choose_boundaries(trial, rank, may_be_missing), element(fill_dtype, 0)};
  if (!outside.has(Boundary::kConstant)) return outside;
  if (trial.one_in(2)) outside.fill = Values(trial, fill_dtype, trial.up_to(Texture::kLimits)).next();
  trial.note("fill", outside.fill);
  return outside;
}

Index choose_position(Choices& choices, Index length, Index margin) {
  if (!choices.one_in(12)) return choices.between(-margin, length + margin);
  const Index distance = choices.one_in(4) ? kMaxIndex : choices.skewed(0, kMaxIndex);
  return choices.one_in(2) ? -distance : distance;
}

Dims Patches::shape() const {
  Dims lengths = Dims::of({placement.count()});
  for (const Index length : placement.extent) lengths.push(length);
  return lengths;
}

Dims Patches::source_of(Dims index) const {
  const Dims& origin = origins[index.take(0)];
  for (int axis = 0; axis < origin.size(); ++axis) index[axis] += origin[axis];
  return index;
}

Patches choose_patches(Trial& trial, const Dims& shape, bool paired, Index cells) {
  Placement placement{.axes = choose_axes(trial, paired ? 1 : 0, shape.size()), .extent = shape, .paired = paired};
  if (paired) placement.extent[0] = 1;
  for (const Index axis : placement.axes) placement.extent[axis] = 1;
  const bool is_centred = trial.one_in(2);
  for (const Index axis : placement.axes) {
    const Index room = cells / std::max<Index>(product(placement.extent) * (paired ? shape[0] : 1), 1);
    placement.extent[axis] = trial.skewed(1, std::min(room, trial.one_in(6) ? 3 * shape[axis] + 2 : shape[axis]));
    placement.shift.push(is_centred ? -(placement.extent[axis] / 2) : 0);
  }
  const Index most = cells / std::max<Index>(product(placement.extent), 1);
  const Index count = paired ? shape[0] : trial.one_in(3) ? trial.between(0, most) : trial.skewed(0, most);
  const int columns = placement.axes.size();
  const DType dtype = trial.one_in(2) ? evenly_real_dtype(trial) : DType::kInt32;
  TestArray& coords = trial.blank("coords", dtype, Dims::of({count, columns}));
  placement.coords = coords;
  trial.note("axes", placement.axes, "extent", placement.extent, "shift", placement.shift, "paired", paired);

  Patches patches{placement, &coords, std::vector<Dims>(count, Dims(shape.size(), 0))};
  const Index stray_spacing = trial.pick<Index>({kMaxIndex, 1, 1, 20});
  const bool strays_far = trial.one_in(3);
  Choices choices = trial.fork();
  for (Index i = 0; i < count; ++i) {
    if (paired) patches.origins[i][0] = i;
    for (int k = 0; k < columns; ++k) {
      const Index axis = placement.axes[k];
      const Index extent = placement.extent[axis];
      Index position = choices.between(0, shape[axis] - extent) - placement.shift[k];
      if (choices.one_in(stray_spacing)) {
        position = strays_far ? choose_position(choices, shape[axis], 2 * extent) : choices.between(-1, shape[axis]);
      }
      // float32 would round the farthest positions up, out of range.
      if (dtype == DType::kFloat32) position %= kMaxIndex / 2;
      if (dtype == DType::kFloat16) position %= 1 << 15;  // and float16 would make them infinite
      coords.set(i * columns + k, Scalar::of(position));
      patches.origins[i][axis] = coords.integer_at(i * columns + k) + placement.shift[k];
    }
    if (count <= 8) trial.note("a patch starts at", patches.origins[i]);
  }
  return patches;
}

std::optional<Index> spoil_coordinate(Trial& trial, TestArray& coords) {
  if (coords.size() == 0 || (is_integer(coords.dtype) && coords.width() < 8)) return std::nullopt;
  const Index position = trial.between(0, coords.size() - 1);
  const double value = is_integer(coords.dtype) ? 0x1p53 : trial.pick({0.5, -7.25, kNaN, -kInfinity, 0x1p53, -1e30});
  coords.set(position, Scalar::of(value));
  trial.note("coordinate", position, "is", value);
  return position;
}

}  // namespace ndwindow::test
