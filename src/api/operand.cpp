#include "api/operand.hpp"

#include <new>
#include <stdexcept>

namespace ndw::detail {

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

Layout allocate(const Call& call, const Output& out, const Shape& shape) {
  const Index count = call.count_elements(shape);
  if (count > std::numeric_limits<core::Offset>::max() / out.type.bytes) throw std::bad_alloc();
  return dense_layout(out.type, out.allocate(shape, static_cast<size_t>(count)), shape);
}

}  // namespace ndw::detail
