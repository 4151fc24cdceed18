// Tables of traits with a row for each value of an enum.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>

namespace ndwindow {

/// The rows at the values of their `key`, so that neither the enum's order nor the table's matters. It does not
/// compile unless the keys are 0 to kCount - 1, once each.
template <class Row, size_t kCount, class Enum>
consteval std::array<Row, kCount> indexed_by(const Row (&rows)[kCount], Enum Row::* key) {
  std::array<Row, kCount> sorted{};
  std::array<bool, kCount> is_taken{};
  for (const Row& row : rows) {
    const auto at = static_cast<size_t>(row.*key);
    if (is_taken.at(at)) std::abort();
    is_taken[at] = true;
    sorted[at] = row;
  }
  return sorted;
}

}  // namespace ndwindow
