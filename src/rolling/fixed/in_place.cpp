#include "rolling/fixed/in_place.hpp"

#include "array/io.hpp"

namespace ndwindow {
namespace {

Index spare_bytes(DType dtype) { return Stages::kSpare * width_of(dtype) + Buffer::kSlack; }

/// The first element of a row-major part of a row-major array that goes on for a stage's spare room after it, or null.
std::byte* lent_with_spare(const Array& part, const Array& whole) {
  if (lent_exactly(whole, whole.dtype) == nullptr) return nullptr;
  const Index after = whole.offset + whole.size() - part.offset - part.size();
  return after * whole.width() >= spare_bytes(whole.dtype) ? lent_exactly(part, part.dtype) : nullptr;
}

}  // namespace

Values borrow_tile(const Array& x, const Box& box, DType dtype) {
  if (x.dtype != dtype || x.storage->lend() == nullptr || box.size() != x.rank()) return {};
  Dims origin;
  for (const Lattice& lattice : box) {
    if (lattice.step != 1) return {};
    origin.push(lattice.first);
  }
  return {.data = lent_with_spare(x.box(origin, extent_of(box)), x), .dtype = dtype, .is_borrowed = true};
}

Values lend_results(const Grid& grid, const Array& part, const Array& unwritten) {
  return {grid.result_span() == part.size() ? lent_with_spare(part, unwritten) : nullptr, part.dtype};
}

}  // namespace ndwindow
