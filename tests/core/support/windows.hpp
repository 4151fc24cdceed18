// The slow twins of the geometry and the boundaries, and choices of both.
#pragma once

#include <optional>

#include "support/trial.hpp"
#include "window/geometry.hpp"
#include "window/placement.hpp"

namespace ndwindow::test {

/// What `cell_read` gives where the constant, or a missing value, is read.
inline constexpr Index kFill = -1;

/// The cell that a position reads on an axis of this length.
Index cell_read(Boundary boundary, Index length, Index position);
/// The row-major position of the element that `index` reads, or kFill.
Index position_read(const Boundaries& boundaries, const Dims& shape, const Dims& index);
/// Whether `index` is outside on an axis whose boundary is kMissing.
bool reads_missing(const Boundaries& boundaries, const Dims& shape, const Dims& index);
Scalar value_at(const TestArray& x, const Outside& outside, const Dims& index);

/// Counts windows one by one.
AxisWindows place_slowly(const WindowSpec& spec, Index length);
Dims counts_of(const PerAxis<AxisWindows>& windows);
Dims sizes_of(const PerAxis<AxisWindows>& windows);
/// The index, which may lie outside, of one cell of one window.
Dims cell_index(const PerAxis<AxisWindows>& windows, const Dims& window, const Dims& cell);

/// Mostly short and plain windows, of up to `largest` cells.
WindowSpec choose_spec(Trial& trial, Index largest);
/// Windows on `axes`, and those of one cell on the others. All of them together have at most about `cells` cells.
PerAxis<AxisWindows> choose_windows(Trial& trial, const Dims& shape, const Dims& axes, Index cells);
/// At least one of the axes from `first` up to `rank`, in any order.
Dims choose_axes(Trial& trial, int first, int rank);
Boundary choose_boundary(Trial& trial);
/// One for all axes, or one for each. kMissing is among them only if it `may_be_missing`.
Boundaries choose_boundaries(Trial& trial, int rank, bool may_be_missing = false);
Outside choose_outside(Trial& trial, DType fill_dtype, int rank = 1, bool may_be_missing = false);
/// Near an axis of this length, and now and then as far from it as is allowed.
Index choose_position(Choices& choices, Index length, Index margin);

/// Patches of an array, with the first cell of each.
struct Patches {
  Placement placement;
  TestArray* coords;
  std::vector<Dims> origins;

  /// [n, ...placement.extent]
  Dims shape() const;
  /// The index in the array of the element at `index` of that shape.
  Dims source_of(Dims index) const;
};

/// Up to about `cells` cells in all.
Patches choose_patches(Trial& trial, const Dims& shape, bool paired, Index cells);
/// Makes one coordinate invalid, where its dtype allows that, and gives its flat position.
std::optional<Index> spoil_coordinate(Trial& trial, TestArray& coords);

}  // namespace ndwindow::test
