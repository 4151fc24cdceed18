// The footprints that have names, against their definitions.
#include "rolling/fixed/footprint.hpp"

#include <vector>

#include "support/property.hpp"

namespace ndwindow::test {
namespace {

/// Far below the least amount by which a cell of these sizes can miss the rim, and far above the rounding of a sum.
constexpr double kRimTolerance = 1e-12;

PROPERTY("rolling", 100,
         "a disk holds the cells within its ellipsoid, and a cross those off centre on one axis at most") {
  const NamedFootprint name = trial.up_to(NamedFootprint::kCross);
  Dims size;
  for (const Index length : trial.shape(static_cast<int>(trial.between(1, 4)), 1500)) size.push(length | 1);
  trial.note("footprint", name, "of", size);
  const TestArray& flags = trial.output("flags", DType::kUint8, product(size));
  trial.run([&](Context& context) { draw_footprint(context, name, size, flags); });

  std::vector<Index> wanted;
  for (Index i = 0; i < flags.size(); ++i) {
    const Dims cell = index_at(i, size);
    double squares = 0;
    int off_centre = 0;
    for (int axis = 0; axis < size.size(); ++axis) {
      const double centre = static_cast<double>(size[axis] - 1) / 2;
      const double distance = size[axis] == 1 ? 0 : (static_cast<double>(cell[axis]) - centre) / centre;
      squares += distance * distance;
      off_centre += distance == 0 ? 0 : 1;
    }
    wanted.push_back((name == NamedFootprint::kDisk ? squares <= 1 + kRimTolerance : off_centre <= 1) ? 1 : 0);
  }
  expect_list("flags", flags, wanted);
}

}  // namespace
}  // namespace ndwindow::test
