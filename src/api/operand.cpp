#include "api/operand.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

namespace ndw::detail {
namespace {

/// The lowest address of a view that is not empty, and the one after its highest.
std::pair<uintptr_t, uintptr_t> addresses_of(const Layout& x) {
  Index lowest = x.offset;
  Index highest = x.offset;
  for (size_t axis = 0; axis < x.shape.size(); ++axis) {
    (x.strides[axis] < 0 ? lowest : highest) += (x.shape[axis] - 1) * x.strides[axis];
  }
  const auto base = reinterpret_cast<uintptr_t>(x.base);
  return {base + lowest * x.type.bytes, base + (highest + 1) * x.type.bytes};
}

}  // namespace

core::DType dtype_of(ElementType type) {
  const core::Kind integer_kind = type.is_signed ? core::Kind::kSigned : core::Kind::kUnsigned;
  const auto dtype = core::find_dtype(type.is_float ? core::Kind::kFloat : integer_kind, type.bytes);
  if (!dtype) throw std::logic_error("ndwindow: an Element has no dtype");
  return *dtype;
}

core::Dims dims_of(const Shape& list) {
  core::Dims dims;
  for (const Index value : list) dims.push(value);
  return dims;
}

Layout dense_layout(ElementType type, const void* base, const Shape& shape) {
  const core::Dims extents = dims_of(shape);
  const core::Dims strides = core::dense_strides(extents, core::product(extents) == 0 ? 0 : 1);
  return {.type = type, .base = base, .shape = shape, .strides = Shape(strides.begin(), strides.end())};
}

Layout allocate(const ApiCall& call, const Output& out, const Shape& shape) {
  const Index count = call.count_elements(shape);
  if (count > std::numeric_limits<core::Offset>::max() / out.type.bytes) throw std::bad_alloc();
  if (out.length && *out.length != static_cast<size_t>(count)) {
    call.fail("out must have " + describe(count) + " elements for a result of shape " + describe(shape) + ", got " +
              std::to_string(*out.length));
  }
  return dense_layout(out.type, out.memory_for(shape, static_cast<size_t>(count)), shape);
}

bool may_overlap(const Layout& a, const Layout& b) {
  const auto is_empty = [](const Layout& x) { return std::ranges::count(x.shape, 0) > 0; };
  if (is_empty(a) || is_empty(b)) return false;
  const auto [a_start, a_end] = addresses_of(a);
  const auto [b_start, b_end] = addresses_of(b);
  return a_start < b_end && b_start < a_end;
}

core::Overflow read_overflow(const ApiCall& call, Overflow overflow) {
  switch (overflow) {
    case Overflow::kError: return core::Overflow::kError;
    case Overflow::kClamp: return core::Overflow::kClamp;
  }
  call.unknown_enumerator("overflow", overflow);
}

}  // namespace ndw::detail
