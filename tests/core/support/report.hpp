// How a property says what it did, and that it does not hold. It knows nothing of doctest or the fuzzer.
#pragma once

#include <exception>
#include <string>
#include <type_traits>

#include "array/dims.hpp"
#include "array/dtype.hpp"

namespace ndwindow::test {

/// Thrown where the core and its twin disagree.
struct Mismatch : std::exception {
  std::string message;

  const char* what() const noexcept override { return message.c_str(); }
};

void append(std::string& text, const char* word);
void append(std::string& text, Index number);
void append(std::string& text, double number);
void append(std::string& text, DType dtype);
void append(std::string& text, const Dims& dims);
void append(std::string& text, const Scalar& scalar);
template <class T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
void append(std::string& text, T number) {
  append(text, static_cast<Index>(number));
}

template <class... Words>
[[noreturn, gnu::noinline]] void mismatch(const Words&... words) {
  Mismatch failure;
  (append(failure.message, words), ...);
  throw failure;
}

void expect(bool holds, const char* claim);
void expect_equal(const char* what, Index got, Index wanted);

}  // namespace ndwindow::test
