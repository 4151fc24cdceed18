// What lies outside an axis. Reading and putting back both go through `segment_at`, so they cannot disagree.
#pragma once

#include "array/dims.hpp"
#include "array/dtype.hpp"

namespace ndwindow {

/// NumPy's modes of the same names, and for statistics kMissing, whose cells are NaN.
enum class Boundary : uint8_t { kConstant, kEdge, kReflect, kSymmetric, kWrap, kMissing };

/// Whether the boundary has a value of its own, where the others repeat cells of the axis.
constexpr bool is_fill(Boundary boundary) { return boundary == Boundary::kConstant || boundary == Boundary::kMissing; }

/// A boundary for each axis. Axes beyond the list take its first, so one entry serves them all; none means kConstant.
using Boundaries = PerAxis<Boundary>;

inline Boundary boundary_on(const Boundaries& boundaries, int axis) {
  return boundaries.size() == 0 ? Boundary::kConstant : boundaries[axis < boundaries.size() ? axis : 0];
}

/// A cell that is outside on a kMissing axis is NaN. Any other that is outside on a kConstant axis is `fill`.
struct Outside {
  Boundaries boundaries;
  Scalar fill;

  Boundary on(int axis) const { return boundary_on(boundaries, axis); }
  /// Whether any axis has this boundary.
  bool has(Boundary boundary) const;
};

/// The positions first + i · step, for i < count, on an axis that goes on for ever in both directions.
struct Lattice {
  Index first = 0;
  Index count = 0;
  Index step = 1;  ///< Positive.

  bool lies_within(Index length) const { return first >= 0 && first + (count - 1) * step < length; }
};

/// A stretch of a Lattice that the boundary maps to evenly spaced cells: point at + i reads cell + i · delta.
struct Segment {
  Index at = 0;
  Index count = 0;
  Index cell = 0;
  Index delta = 0;
  bool is_fill = false;  ///< It reads the fill, or a missing value, instead.

  Index end() const { return at + count; }
};

/// The longest segment from point `at` on; past the last point its count is 0. Only a boundary that `is_fill`
/// allows a `length` of 0.
///
///     for (Segment s = segment_at(b, n, lattice, 0); s.count > 0; s = segment_at(b, n, lattice, s.end()))
Segment segment_at(Boundary boundary, Index length, const Lattice& lattice, Index at);

/// After how many positions the boundary repeats itself, or 0 if it does not.
Index period_of(Boundary boundary, Index length);

}  // namespace ndwindow
