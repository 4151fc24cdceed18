// Making, indexing and copying views.
#include <cstdlib>
#include <stdexcept>

#include "api/operand.hpp"
#include "array/copy.hpp"

namespace ndw::detail {
namespace {

/// Whether every element of a view that is not empty lies among the first `length`.
bool lies_within(const Layout& x, Index length) {
  if (x.offset < 0 || x.offset >= length) return false;
  Index room_below = x.offset;
  Index room_above = length - 1 - x.offset;
  for (size_t axis = 0; axis < x.shape.size(); ++axis) {
    const Index steps = x.shape[axis] - 1;
    if (steps == 0) continue;
    const Index stride = x.strides[axis];
    if (stride < -(room_below / steps) || stride > room_above / steps) return false;
    (stride < 0 ? room_below : room_above) -= std::abs(stride) * steps;
  }
  return true;
}

}  // namespace

Layout reshaped(Layout flat, const Shape& shape) {
  const ApiCall call("view");
  const Index needed = call.count_elements(shape);
  const Index length = call.count_elements(flat.shape);
  if (needed != length) {
    call.fail("the shape " + describe(shape) + " needs " + describe(needed) + " elements, got " + describe(length));
  }
  Layout x = dense_layout(flat.type, flat.base, shape);
  x.owner = std::move(flat.owner);
  return x;
}

Layout strided(Layout flat, const Shape& shape, const Shape& strides, Index offset) {
  const ApiCall call("view");
  const bool is_empty = call.count_elements(shape) == 0;
  if (strides.size() != shape.size()) call.wrong_value("strides", "as long as the shape " + describe(shape), strides);
  const Index length = call.count_elements(flat.shape);
  Layout x{flat.type, flat.base, is_empty ? 0 : offset, shape, strides, std::move(flat.owner)};
  if (!is_empty && !lies_within(x, length)) {
    call.fail("the shape " + describe(shape) + " with strides " + describe(strides) + " and offset " +
              describe(offset) + " reaches outside the " + describe(length) + " elements");
  }
  // A stride that is never stepped has passed no check, and might overflow later.
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (is_empty || shape[axis] == 1) x.strides[axis] = 0;
  }
  return x;
}

Layout row(Layout x, Index index) {
  if (x.shape.empty()) throw std::out_of_range("view: an array of rank 0 has no axis to index");
  x.offset += ApiCall("view").position(index, x.shape[0]) * x.strides[0];
  x.shape.erase(x.shape.begin());
  x.strides.erase(x.strides.begin());
  return x;
}

Index offset_of(const Layout& x, std::initializer_list<Index> index) {
  if (index.size() != x.shape.size()) {
    throw std::out_of_range("view: the shape " + describe(x.shape) + " needs an index for each axis, got " +
                            describe(Shape(index)));
  }
  const ApiCall call("view");
  Index offset = x.offset;
  size_t axis = 0;
  for (const Index entry : index) {
    offset += call.position(entry, x.shape[axis]) * x.strides[axis];
    ++axis;
  }
  return offset;
}

void copy(const Layout& x, Overflow overflow, const Output& out) {
  ApiCall call("copy");
  const Operand result(allocate(call, out, x.shape));
  core::Array to = result.array();
  to.overflow = read_overflow(call, overflow);
  core::copy(call.context, Operand(x).array(), to);
  call.check_status();
}

}  // namespace ndw::detail
