// Arrays that the library makes for itself, on the way to a result.
#pragma once

#include <memory>
#include <new>
#include <span>

#include "array/array.hpp"

namespace ndw::detail {

/// A row-major array of the core with its memory, which starts unset. Moving it leaves copies of `array()` valid.
class OwnedArray {
 public:
  OwnedArray(ndwindow::DType dtype, const ndwindow::Dims& shape)
      : memory_(std::make_unique<Memory>(bytes_for(dtype, shape))),
        array_(ndwindow::Array::dense(memory_->storage, dtype, shape)) {}

  const ndwindow::Array& array() const { return array_; }
  /// `T` is the array's dtype.
  template <class T>
  std::span<T> elements() const {
    return {reinterpret_cast<T*>(memory_->bytes.get()), static_cast<size_t>(array_.size())};
  }

 private:
  struct Memory {
    explicit Memory(size_t count) : bytes(new std::byte[count]), storage(bytes.get()) {}

    std::unique_ptr<std::byte[]> bytes;
    ndwindow::MemoryStorage storage;
  };

  static size_t bytes_for(ndwindow::DType dtype, const ndwindow::Dims& shape) {
    const ndwindow::Index count = ndwindow::product(shape);
    if (count > std::numeric_limits<ndwindow::Offset>::max() / width_of(dtype)) throw std::bad_alloc();
    return static_cast<size_t>(count * width_of(dtype));
  }

  std::unique_ptr<Memory> memory_;
  ndwindow::Array array_;
};

}  // namespace ndw::detail
