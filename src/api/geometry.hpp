// The options that say where windows lie and what is outside, checked and in the core's terms.
#pragma once

#include "api/call.hpp"
#include "window/boundary.hpp"
#include "window/geometry.hpp"

namespace ndw::detail {

/// The windowed axes, and a window's size on each.
struct WindowSize {
  Shape axes;
  Shape sizes;
};

/// Without `axis`, the axes start at `first_axis`, and a single size stands for `count` of them.
WindowSize read_size(const ApiCall& call, const PerAxis& size, const PerAxis& axis, size_t rank, size_t first_axis = 0,
                     size_t count = 1);

/// The windows on every axis of `shape`. It reads `step`, `dilation` and `pad` of the options.
core::PerAxis<core::AxisWindows> place_all(ApiCall& call, const Shape& shape, const WindowSize& window,
                                           const WindowOptions& options);

/// The core's list: from `listed`, which has an entry for each of `axes`, or if that is empty from `single`.
core::Boundaries read_boundaries(const ApiCall& call, Boundary single, const std::vector<Boundary>& listed,
                                 const Shape& axes);

/// For a function that moves data, and so takes no kMissing. The fill must fit `type`: exactly for integers, and
/// without overflow for floats.
core::Outside read_outside(const ApiCall& call, const core::Boundaries& boundaries, double fill, ElementType type);

}  // namespace ndw::detail
