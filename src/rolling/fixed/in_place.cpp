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

LentResults::LentResults(Workspace& space, const Grid& grid, const Array& part, const Array& whole) : space_(space) {
  if (whole.storage->lend() == nullptr || grid.result_span() != part.size()) return;
  start_ = lent_with_spare(part, whole);
  if (start_ == nullptr) return;
  space.destination = {start_, part.dtype};
  end_ = start_ + part.size() * part.width();
  saved_bytes_ = static_cast<size_t>(spare_bytes(part.dtype));
  std::memcpy(saved_, end_, saved_bytes_);
}

LentResults::~LentResults() {
  space_.destination = {};
  if (start_ != nullptr) std::memcpy(end_, saved_, saved_bytes_);
}

}  // namespace ndwindow
