// Sliding windows as a view.
#include <algorithm>

#include "api/geometry.hpp"
#include "api/operand.hpp"
#include "window/box.hpp"

namespace ndw::detail {
namespace {

using Placed = core::PerAxis<core::AxisWindows>;

/// A copy of the cells that the windows cover, inside x or not.
Layout padded_copy(ApiCall& call, const Layout& x, const Placed& placed, const core::Outside& outside) {
  core::Dims origin;
  Shape covered;
  for (const core::AxisWindows& axis : placed) {
    origin.push(-axis.before);
    covered.push_back(axis.count == 0 ? 0 : (axis.count - 1) * axis.step + axis.span());
  }
  std::shared_ptr<std::byte[]> memory;
  const auto take_memory = [&](const Shape& /*shape*/, size_t count) -> void* {
    memory.reset(new std::byte[count * x.type.bytes]);
    return memory.get();
  };
  Layout padded = allocate(call, {x.type, take_memory}, covered);
  padded.owner = memory;
  core::extract(call.context, Operand(x).array(), origin, outside, Operand(padded).array());
  call.check_status();
  return padded;
}

/// A list over the windows' axes: those of the array, with a window's own after the highest-numbered windowed one.
template <class OfAxis, class OfCells>
Shape over_window_axes(const Shape& axes, int rank, OfAxis of_axis, OfCells of_cells) {
  const Index last = std::ranges::max(axes);
  Shape list;
  for (Index axis = 0; axis < rank; ++axis) {
    list.push_back(of_axis(axis));
    if (axis == last) std::ranges::transform(axes, std::back_inserter(list), of_cells);
  }
  return list;
}

}  // namespace

Layout windows(const Layout& x, const PerAxis& size, const WindowOptions& options) {
  ApiCall call("windows");
  const WindowSize window = read_size(call, size, options.axis, x.shape.size());
  const bool has_boundary = options.boundary || !options.boundaries.empty();
  if (!options.pad && (has_boundary || options.fill)) {
    call.fail(std::string(has_boundary ? "boundary" : "fill") +
              " does nothing without pad, as no window reaches outside; add a pad such as Pad::kCenter or Pad::kEnd");
  }
  const core::Boundaries boundaries =
      read_boundaries(call, options.boundary.value_or(Boundary::kConstant), options.boundaries, window.axes);
  const core::Outside outside = read_outside(call, boundaries, options.fill.value_or(0), x.type);
  const Placed placed = place_all(call, x.shape, window, options);
  const Shape shape = over_window_axes(
      window.axes, placed.size(), [&](Index axis) { return placed[axis].count; },
      [&](Index axis) { return placed[axis].size; });
  call.count_elements(shape);

  const auto pad = options.pad.value_or(Pad::kNone);
  const bool is_unpadded = std::holds_alternative<Pad>(pad) && std::get<Pad>(pad) == Pad::kNone;
  Layout result = is_unpadded ? x : padded_copy(call, x, placed, outside);
  // A distance that is never stepped may be huge, and is left out.
  result.strides = over_window_axes(
      window.axes, placed.size(),
      [&](Index axis) { return result.strides[axis] * (placed[axis].count > 1 ? placed[axis].step : 1); },
      [&](Index axis) { return result.strides[axis] * (placed[axis].count > 0 ? placed[axis].dilation : 1); });
  result.shape = shape;
  return result;
}

}  // namespace ndw::detail
