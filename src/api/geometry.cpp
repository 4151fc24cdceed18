#include "api/geometry.hpp"

#include <algorithm>

#include "api/scalar.hpp"

namespace ndw::detail {
namespace {

core::Pad read_pad(const ApiCall& call, Pad pad) {
  switch (pad) {
    case Pad::kNone: return core::Pad::kNone;
    case Pad::kStart: return core::Pad::kStart;
    case Pad::kCenter: return core::Pad::kCenter;
    case Pad::kEnd: return core::Pad::kEnd;
    case Pad::kSame: return core::Pad::kSame;
    case Pad::kCover: return core::Pad::kCover;
  }
  call.unknown_enumerator("pad", pad);
}

core::Boundary read_boundary(const ApiCall& call, Boundary boundary) {
  switch (boundary) {
    case Boundary::kConstant: return core::Boundary::kConstant;
    case Boundary::kEdge: return core::Boundary::kEdge;
    case Boundary::kReflect: return core::Boundary::kReflect;
    case Boundary::kSymmetric: return core::Boundary::kSymmetric;
    case Boundary::kWrap: return core::Boundary::kWrap;
    case Boundary::kMissing: return core::Boundary::kMissing;
  }
  call.unknown_enumerator("boundary", boundary);
}

}  // namespace

WindowSize read_size(const ApiCall& call, const PerAxis& size, const PerAxis& axis, size_t rank, size_t first_axis,
                     size_t count) {
  Shape axes;
  if (axis.values.empty()) {
    const size_t end = first_axis + (size.values.size() == 1 ? count : size.values.size());
    if (end > rank) {
      call.fail("the size needs an array of rank " + std::to_string(end) + " or more, got rank " +
                std::to_string(rank));
    }
    for (size_t next = first_axis; next < end; ++next) axes.push_back(static_cast<Index>(next));
  }
  const auto axis_count = static_cast<Index>(rank);
  for (const Index given : axis.values) {
    if (given < -axis_count || given >= axis_count) {
      call.wrong_value("axis", "within an array of rank " + describe(axis_count), given);
    }
    const Index counted = given < 0 ? given + axis_count : given;
    if (std::ranges::count(axes, counted) > 0) call.wrong_value("axis", "a list of different axes", axis.values);
    axes.push_back(counted);
  }
  if (axes.empty()) call.fail("size and axis must name at least one axis, got []");
  return {axes, call.per_axis("size", size, axes.size(), 1)};
}

core::PerAxis<core::AxisWindows> place_all(ApiCall& call, const Shape& shape, const WindowSize& window,
                                           const WindowOptions& options) {
  const size_t count = window.axes.size();
  const Shape steps = call.per_axis("step", options.step, count, 1);
  const Shape dilations = call.per_axis("dilation", options.dilation, count, 1);
  const auto given = options.pad.value_or(Pad::kNone);
  const bool is_named = std::holds_alternative<Pad>(given);
  const core::Pad pad = is_named ? read_pad(call, std::get<Pad>(given)) : core::Pad::kExplicit;
  const PadWidths widths = is_named ? PadWidths{} : std::get<PadWidths>(given);
  const Shape before = call.per_axis("pad.before", widths.before, count, 0);
  const Shape after = call.per_axis("pad.after", widths.after, count, 0);

  core::PerAxis<core::AxisWindows> placed;
  for (const Index length : shape) placed.push({.count = length});
  for (size_t k = 0; k < count; ++k) {
    const core::WindowSpec spec{.size = window.sizes[k],
                                .step = steps[k],
                                .dilation = dilations[k],
                                .pad = pad,
                                .before = before[k],
                                .after = after[k]};
    placed[window.axes[k]] = core::place_windows(call.context, spec, shape[window.axes[k]]);
  }
  call.check_status();
  return placed;
}

core::Boundaries read_boundaries(const ApiCall& call, Boundary single, const std::vector<Boundary>& listed,
                                 const Shape& axes) {
  if (listed.empty()) return {1, read_boundary(call, single)};
  if (listed.size() != axes.size()) {
    call.fail("boundaries must have an entry for each of the axes " + describe(axes) + ", got " +
              std::to_string(listed.size()));
  }
  // The other axes repeat an entry, so that the core prepares for no boundary that is never read.
  core::Boundaries boundaries(static_cast<int>(std::ranges::max(axes)) + 1, read_boundary(call, listed[0]));
  for (size_t k = 0; k < axes.size(); ++k) boundaries[axes[k]] = read_boundary(call, listed[k]);
  return boundaries;
}

core::Outside read_outside(const ApiCall& call, const core::Boundaries& boundaries, double fill, ElementType type) {
  const core::Outside outside{boundaries, fitting_scalar(call, "fill", fill, type)};
  if (outside.has(core::Boundary::kMissing)) call.fail("Boundary::kMissing is only for rolling");
  return outside;
}

}  // namespace ndw::detail
