// One call from JavaScript. Its arguments are doubles in the instance's buffer, in the order of the schema, and a
// struct that it gives goes back the same way. The TypeScript layer has checked every argument.
#pragma once

#include <optional>

#include "host.hpp"
#include "instance.hpp"
#include "schema/array.hpp"

namespace ndwindow {

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class IncomingCall {
 public:
  IncomingCall();
  IncomingCall(const IncomingCall&) = delete;
  IncomingCall& operator=(const IncomingCall&) = delete;
  /// Tells the host of a failure.
  ~IncomingCall();

  Context context;

  // Each `take` reads the next argument.
  template <Number T>
  void take(T& value) {
    const double number = *next_++;
    value = std::is_floating_point_v<T> ? static_cast<T>(number) : static_cast<T>(static_cast<Index>(number));
  }
  /// Its length, and then the entries.
  template <class T>
  void take(PerAxis<T>& list) {
    for (auto count = static_cast<int>(*next_++); count > 0; --count) {
      T item{};
      take(item);
      list.push(item);
    }
  }
  /// Whether it is there, and then the value.
  template <class T>
  void take(std::optional<T>& value) {
    if (*next_++ != 0) take(value.emplace());
  }
  template <class Struct>
  [[gnu::noinline]] void take(Struct& value) {
    schema::Declared<Struct>::each_field([&](const char* /*name*/, auto field) { take(value.*field); });
  }
  void take(Storage*& storage);
  void take(HostText& text) { take(text.slot); }
  void take(Scalar& scalar);

  /// Writes a struct of numbers, or of such structs, over the arguments.
  template <class Struct>
  void give(const Struct& result) {
    static_assert(numbers_in<Struct>() <= kMaxResults);
    next_ = instance.buffer;
    append(result);
  }

 private:
  template <class T>
  static constexpr int numbers_in() {
    int count = Number<T> ? 1 : 0;
    if constexpr (!Number<T>) {
      schema::Declared<T>::each_field([&]<class Field>(const char*, Field T::*) { count += numbers_in<Field>(); });
    }
    return count;
  }

  template <class T>
  void append(const T& value) {
    if constexpr (Number<T>) {
      *next_++ = static_cast<double>(value);
    } else {
      schema::Declared<T>::each_field([&](const char* /*name*/, auto field) { append(value.*field); });
    }
  }

  double* next_ = instance.buffer;
  int arrays_ = 0;
  HostStorage storages_[kMaxArrays];
};

[[gnu::noinline]] inline IncomingCall::IncomingCall() {
  if (instance.tile_bytes > 0) context.tile_bytes = instance.tile_bytes;
}

[[gnu::noinline]] inline IncomingCall::~IncomingCall() {
  if (context.ok()) return;
  const auto [high, low, dtype] = context.misfit();
  ndwindow_fail(static_cast<int>(context.status()), static_cast<double>(context.detail()), high, low,
                static_cast<int>(dtype));
}

[[gnu::noinline]] inline void IncomingCall::take(Storage*& storage) {
  HostStorage& next = storages_[arrays_++];
  take(next.slot);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript can only give an address as a number.
  next.address = reinterpret_cast<std::byte*>(static_cast<intptr_t>(instance.addresses[next.slot]));
  storage = &next;
}

[[gnu::noinline]] inline void IncomingCall::take(Scalar& scalar) {
  schema::ScalarParts given{};
  take(given);
  const double parts[] = {given.first, given.second};
  scalar.dtype = given.dtype;
  if (scalar.dtype == DType::kInt64 || scalar.dtype == DType::kUint64) {
    convert(DType::kFloat64, parts, DType::kUint32, scalar.bytes, 2);
  } else {
    convert(is_complex(scalar.dtype) ? DType::kComplex128 : DType::kFloat64, parts, scalar.dtype, scalar.bytes, 1);
  }
}

}  // namespace ndwindow
