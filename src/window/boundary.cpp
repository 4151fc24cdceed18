#include "window/boundary.hpp"

#include <cassert>

namespace ndwindow {

bool Outside::has(Boundary boundary) const {
  return on(0) == boundary || std::ranges::any_of(boundaries, [=](Boundary entry) { return entry == boundary; });
}

Index period_of(Boundary boundary, Index length) {
  switch (boundary) {
    case Boundary::kReflect: return 2 * length - 2;
    case Boundary::kSymmetric: return 2 * length;
    case Boundary::kWrap: return length;
    default: return 0;
  }
}

Segment segment_at(Boundary boundary, Index length, const Lattice& lattice, Index at) {
  assert(lattice.step > 0);
  const Index left = lattice.count - at;
  if (left <= 0) return {.at = at};
  const Index step = lattice.step;
  // `room` is how many positions there are before the mapping turns.
  const auto segment = [&](Index cell, Index delta, Index room) {
    const Index count = std::min(left, ceil_div(room, step));
    return Segment{at, count, cell, count > 1 ? delta : 0};
  };

  Index position = lattice.first + at * step;
  if (length == 1 && !is_fill(boundary)) return {at, left, 0, 0};
  if (position < 0 || position >= length) {
    const Index period = period_of(boundary, length);
    if (period == 0) {
      Segment beyond = position < 0 ? segment(0, 0, -position) : Segment{at, left, length - 1, 0};
      beyond.is_fill = is_fill(boundary);
      return beyond;
    }
    position = floor_mod(position, period);
    if (position >= length) {
      const Index room = period - position;
      return segment(boundary == Boundary::kReflect ? room : room - 1, -step, room);
    }
  }
  return segment(position, step, length - position);
}

}  // namespace ndwindow
