// Inputs and results of the public API, as arrays of the core.
#pragma once

#include "api/call.hpp"
#include "array/array.hpp"

namespace ndw::detail {

core::DType dtype_of(ElementType type);
/// `list` has at most kMaxRank entries.
core::Dims dims_of(const Shape& list);

/// Memory in this shape, row-major. An empty one gets strides of 0, since the true ones might overflow.
Layout dense_layout(ElementType type, const void* base, const Shape& shape);

/// Checks the shape of a result, and gets its memory.
Layout allocate(const ApiCall& call, const Output& out, const Shape& shape);

/// Whether the stretches of memory from the first to the last address of two views meet.
bool may_overlap(const Layout& a, const Layout& b);

core::Overflow read_overflow(const ApiCall& call, Overflow overflow);

/// An array of the core, together with the storage that it points to.
class Operand {
 public:
  explicit Operand(const Layout& layout)
      : storage_(layout.base),
        array_{&storage_, dtype_of(layout.type), dims_of(layout.shape), dims_of(layout.strides), layout.offset} {}
  Operand(const Operand&) = delete;
  Operand& operator=(const Operand&) = delete;

  const core::Array& array() const { return array_; }

 private:
  core::MemoryStorage storage_;
  core::Array array_;
};

}  // namespace ndw::detail
