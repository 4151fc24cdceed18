// One call of a public function: the checks of its arguments, and its errors, which start with its name.
#pragma once

#include <string>

#include "array/context.hpp"
#include "ndwindow/ndwindow.hpp"

namespace ndw::detail {

namespace core = ndwindow;

/// A value as error messages show it.
std::string describe(Index value);
std::string describe(double value);
std::string describe(const Shape& list);
std::string describe(const Number& number);

class ApiCall {
 public:
  explicit ApiCall(std::string function) : function_(std::move(function)) {}

  /// Throws std::invalid_argument.
  [[noreturn]] void fail(const std::string& reason) const;
  template <class Value>
  [[noreturn]] void wrong_value(const std::string& name, const std::string& allowed, const Value& value) const {
    fail(name + " must be " + allowed + ", got " + describe(value));
  }
  /// For a number that was cast to an enum which lacks it.
  template <class Enum>
  [[noreturn]] void unknown_enumerator(const std::string& name, Enum value) const {
    wrong_value(name, "one of its enum's values", static_cast<Index>(value));
  }

  /// Gives `value` if it is from `least` to `most`.
  Index integer(const std::string& name, Index value, Index least, Index most = core::kMaxIndex) const;
  /// `count` numbers of at least `least`.
  Shape per_axis(const std::string& name, const PerAxis& given, size_t count, Index least) const;
  /// The place of `index` among `length` entries, from the end if it is negative. Throws std::out_of_range.
  Index position(Index index, Index length) const;
  /// The number of elements of a shape that is within the limits.
  Index count_elements(const Shape& shape) const;

  /// Throws if the core has failed in `context`.
  void check_status() const;

  core::Context context;

 private:
  std::string function_;
};

}  // namespace ndw::detail
