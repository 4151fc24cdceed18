#include "array/dims.hpp"

namespace ndwindow {

Index product(const Dims& dims) {
  double total = 1;
  for (const Index extent : dims) total *= static_cast<double>(extent);
  return static_cast<Index>(std::min(total, static_cast<double>(kMaxIndex + 1)));
}

Index dot(const Dims& a, const Dims& b) {
  Index total = 0;
  for (int axis = 0; axis < a.size(); ++axis) total += a[axis] * b[axis];
  return total;
}

Dims dense_strides(const Dims& shape, Index unit) {
  Dims strides = shape;
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    strides[axis] = unit;
    // A shape that is only planned with, such as the hull of windows far apart, may be too large to have strides.
    unit = static_cast<double>(unit) * static_cast<double>(shape[axis]) < 0x1p62 ? unit * shape[axis] : Index{1} << 62;
  }
  return strides;
}

bool advance(Dims& index, const Dims& shape) {
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    if (++index[axis] < shape[axis]) return true;
    index[axis] = 0;
  }
  return false;
}

Range steps_within(Index first, Index delta, Index count, Range range) {
  if (delta == 0) return {0, first >= range.start && first < range.stop ? count : 0};
  if (delta < 0) return steps_within(-first, -delta, count, {1 - range.stop, 1 - range.start});
  const Index start = std::clamp<Index>(ceil_div(range.start - first, delta), 0, count);
  return {start, std::clamp(ceil_div(range.stop - first, delta), start, count)};
}

}  // namespace ndwindow
