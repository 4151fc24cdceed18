// The footprints that have a name.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

enum class NamedFootprint : uint8_t {
  kDisk,   ///< The cells within the ellipsoid that touches the window's faces.
  kCross,  ///< The cells that are off centre on one axis at most.
};

/// Fills the flat `flags` with 1 for each cell of the footprint and 0 for the others, row-major. Every size is odd, and
/// their product at most kMaxWindowCells.
void draw_footprint(Context& context, NamedFootprint name, const Dims& size, const Array& flags);

}  // namespace ndwindow
