// Arrays with an entry for each cell of a window: weights and footprints.
#pragma once

#include "api/geometry.hpp"
#include "api/owned_array.hpp"

namespace ndw::detail {

/// The number of cells in a window, which must be few enough to hold in working memory.
Index count_cells(ApiCall& call, const WindowSize& window);

/// The weights as flat float64, row-major over the window's sizes.
OwnedArray read_weights(ApiCall& call, const std::variant<Weights, AnyView>& given, const WindowSize& window);

/// The same for a footprint, as uint8: 1 for a cell that counts, else 0. At least one cell counts.
OwnedArray read_footprint(ApiCall& call, const std::variant<Footprint, AnyView>& given, const WindowSize& window);

/// Flat weights or a flat footprint over the axes of an array of this rank. Those that are not windowed get length 1.
core::Array over_all_axes(const core::Array& flat, const WindowSize& window, int rank);

}  // namespace ndw::detail
