#include "support/report.hpp"

#include <cstdio>

#include "support/elements.hpp"

namespace ndwindow::test {

void append(std::string& text, const char* word) {
  if (!text.empty() && text.back() != '\n') text += ' ';
  text += word;
}

void append(std::string& text, Index number) { append(text, std::to_string(number).c_str()); }

void append(std::string& text, double number) {
  char digits[32];
  std::snprintf(digits, sizeof(digits), "%.17g", number);
  append(text, digits);
}

void append(std::string& text, DType dtype) { append(text, traits_of(dtype).name); }

void append(std::string& text, const Dims& dims) {
  append(text, "[");
  for (const Index length : dims) append(text, length);
  append(text, "]");
}

void append(std::string& text, const Scalar& scalar) {
  if (scalar.dtype == DType::kUint64) return append(text, std::to_string(static_cast<uint64_t>(whole(scalar))).c_str());
  if (is_integer(scalar.dtype)) return append(text, static_cast<Index>(whole(scalar)));
  append(text, real(scalar));
  if (!is_complex(scalar.dtype)) return;
  append(text, "+ i");
  append(text, imaginary(scalar));
}

void expect(bool holds, const char* claim) {
  if (!holds) mismatch("not so:", claim);
}

void expect_equal(const char* what, Index got, Index wanted) {
  if (got != wanted) mismatch(what, "is", got, "but should be", wanted);
}

}  // namespace ndwindow::test
