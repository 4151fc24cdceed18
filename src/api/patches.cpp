// Patches at given coordinates.
#include "window/patches.hpp"

#include <algorithm>

#include "api/geometry.hpp"
#include "api/operand.hpp"
#include "array/io.hpp"

namespace ndw::detail {
namespace {

/// The coordinates as [n, k]. An empty flat list cannot tell its k, so it has `columns_if_empty`.
Layout as_points(const ApiCall& call, Layout coords, size_t columns_if_empty) {
  if (coords.shape.size() == 2) return coords;
  if (coords.shape.size() != 1) call.fail("coords must have shape [n, k] or [n], got " + describe(coords.shape));
  coords.shape.push_back(coords.shape[0] == 0 ? static_cast<Index>(columns_if_empty) : 1);
  coords.strides.push_back(0);
  return coords;
}

/// How far a patch's coordinate lies from its first cell.
Index anchor_offset(const ApiCall& call, Anchor anchor, Index size) {
  switch (anchor) {
    case Anchor::kCenter: return size / 2;
    case Anchor::kCorner: return 0;
  }
  call.unknown_enumerator("anchor", anchor);
}

[[noreturn]] void reject_coordinate(const ApiCall& call, const core::Array& points, Index flat_position) {
  const Index row = flat_position / points.shape[1];
  core::Context context;
  double value = 0;
  core::read(context, points.row(row).row(flat_position % points.shape[1]), core::DType::kFloat64, &value);
  call.fail("coords must be whole numbers below 2^53 in size, got " + describe(value) + " in row " + describe(row));
}

}  // namespace

void patches(const Layout& x, const Layout& coords, const PerAxis& size, const PatchOptions& options,
             const Output& out) {
  ApiCall call("patches");
  const Layout points = as_points(call, coords, std::max(size.values.size(), options.axis.values.size()));
  const Index count = points.shape[0];
  const auto columns = static_cast<size_t>(points.shape[1]);
  const auto [axes, sizes] = read_size(call, size, options.axis, x.shape.size(), options.paired ? 1 : 0, columns);
  if (columns != axes.size()) {
    call.fail("coords must have shape [n, " + std::to_string(axes.size()) + "], a column for each of the axes " +
              describe(axes) + ", got shape " + describe(coords.shape));
  }

  const Operand point_array(points);
  core::Placement placement{
      .coords = point_array.array(), .axes = dims_of(axes), .extent = dims_of(x.shape), .paired = options.paired};
  for (size_t k = 0; k < columns; ++k) {
    placement.extent[axes[k]] = sizes[k];
    placement.shift.push(-anchor_offset(call, options.anchor, sizes[k]));
  }
  if (options.paired) {
    if (std::ranges::count(axes, 0) > 0) {
      call.fail("with paired, axis 0 pairs x with coords and cannot be in axis, got " + describe(axes));
    }
    if (count != x.shape[0]) {
      call.fail("with paired, coords must have a row for each of x's " + describe(x.shape[0]) + ", got " +
                describe(count));
    }
    placement.extent[0] = 1;
  }
  const core::Boundaries boundaries = read_boundaries(call, options.boundary, options.boundaries, axes);
  const core::Outside outside = read_outside(call, boundaries, options.fill, out.type);

  Shape shape{count};
  for (int axis = options.paired ? 1 : 0; axis < placement.extent.size(); ++axis) {
    shape.push_back(placement.extent[axis]);
  }
  core::patches(call.context, Operand(x).array(), placement, outside, Operand(allocate(call, out, shape)).array());
  if (call.context.status() == core::Status::kBadValue)
    reject_coordinate(call, placement.coords, call.context.detail());
  call.check_status();
}

}  // namespace ndw::detail
