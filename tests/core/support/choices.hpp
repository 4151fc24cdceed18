// Where a property gets its decisions: from a seeded generator under doctest, or from the fuzzer's bytes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "array/dims.hpp"

namespace ndwindow::test {

/// Once the bytes have run out, every choice is the first or least that is allowed.
class Choices {
 public:
  explicit Choices(uint64_t seed) : state_(seed), is_seeded_(true) {}
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  uint64_t bits(int bytes = 8);
  /// From `least` to `most`, both included.
  Index between(Index least, Index most);
  /// The same, with each order of magnitude about as likely as any other.
  Index skewed(Index least, Index most);
  bool one_in(Index count) { return between(1, count) == count; }
  /// On [0, 1).
  double fraction();

  template <class T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[between(0, static_cast<Index>(options.size()) - 1)];
  }
  /// Any row of a table of traits that passes `test`.
  template <class Row, size_t kRows, class Test>
  const Row& row_of(const Row (&table)[kRows], Test test) {
    auto at = static_cast<size_t>(between(0, Index{kRows} - 1));
    while (!test(table[at])) at = (at + 1) % kRows;
    return table[at];
  }
  /// Any value of an enum whose last is `last`.
  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(between(0, static_cast<Index>(last)));
  }

  /// 0 to count − 1 in any order.
  Dims permutation(int count);
  /// A shape of up to about `cells` elements. Few are empty.
  Dims shape(int rank, Index cells);
  /// A generator for bulk data, which would use up the fuzzer's bytes.
  Choices fork() { return Choices(bits(3)); }

 private:
  uint64_t state_ = 0;
  std::string_view bytes_;
  bool is_seeded_ = false;
};

}  // namespace ndwindow::test
