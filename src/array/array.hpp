// An array is a layout over a Storage. Element `index` lies at offset + Σ index[axis] · strides[axis].
#pragma once

#include <cassert>

#include "array/dims.hpp"
#include "array/dtype.hpp"
#include "array/overflow.hpp"
#include "array/storage.hpp"

namespace ndwindow {

/// Owns nothing. The caller makes sure that every element lies within the storage.
struct Array {
  Storage* storage = nullptr;
  DType dtype = DType::kFloat64;
  Dims shape;
  Dims strides;                          ///< In elements; zero and negative are allowed.
  Index offset = 0;                      ///< In elements.
  Overflow overflow = Overflow::kError;  ///< For the values that are written to it.

  static Array dense(Storage& storage, DType dtype, const Dims& shape) {
    return {&storage, dtype, shape, dense_strides(shape), 0};
  }

  int rank() const { return shape.size(); }
  Index size() const { return product(shape); }
  Offset width() const { return width_of(dtype); }

  /// The box of `extent` whose first element is `origin`.
  Array box(const Dims& origin, const Dims& extent) const {
    assert(origin.size() == rank() && extent.size() == rank());
    return {storage, dtype, extent, strides, offset + dot(origin, strides), overflow};
  }
  /// `count` entries of axis 0, from `start`.
  Array rows(Index start, Index count) const {
    assert(start >= 0 && count >= 0);
    Array part = *this;
    part.offset += start * strides[0];
    part.shape[0] = count;
    return part;
  }
  /// Entry `index` of axis 0, without that axis.
  Array row(Index index) const {
    Array part = *this;
    part.shape.take(0);
    part.offset += index * part.strides.take(0);
    return part;
  }
};

}  // namespace ndwindow
