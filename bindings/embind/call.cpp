#include "call.hpp"

namespace ndwindow {

void Call::take(Array& array) {
  HostStorage& storage = storages_[arrays_++];
  array.storage = &storage;
  take_all(storage.slot, storage.exclusive, array.dtype, array.shape, array.strides, array.offset);
}

/// Two numbers follow the dtype: the low and high halves of a 64-bit integer, or else the real and imaginary parts.
void Call::take(Scalar& scalar) {
  double parts[2];
  take_all(scalar.dtype, parts[0], parts[1]);
  if (scalar.dtype == DType::kInt64 || scalar.dtype == DType::kUint64) {
    convert(DType::kFloat64, parts, DType::kUint32, scalar.bytes, 2);
  } else {
    convert(is_complex(scalar.dtype) ? DType::kComplex128 : DType::kFloat64, parts, scalar.dtype, scalar.bytes, 1);
  }
}

}  // namespace ndwindow
