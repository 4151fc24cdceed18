#include "rolling/fixed/footprint.hpp"

#include "array/list.hpp"

namespace ndwindow {

void draw_footprint(Context& context, NamedFootprint name, const Dims& size, const Array& flags) {
  // Σ(distance / radius)² ≤ 1 is tested in whole numbers, so that no cell on the rim is lost to rounding.
  Index unit = 1;
  for (const Index length : size) unit *= std::max<Index>(length / 2, 1);
  ListWriter<uint8_t> list(context, flags);
  Dims cell(size.size(), 0);
  do {
    Index squares = 0;
    int off_centre = 0;
    for (int axis = 0; axis < size.size(); ++axis) {
      const Index radius = size[axis] / 2;
      if (cell[axis] == radius) continue;
      const Index distance = (cell[axis] - radius) * (unit / radius);
      squares += distance * distance;
      ++off_centre;
    }
    list.push(static_cast<uint8_t>(name == NamedFootprint::kDisk ? squares <= unit * unit : off_centre <= 1));
  } while (advance(cell, size));
}

}  // namespace ndwindow
