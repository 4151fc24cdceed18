// Each row against the one a fixed number of rows before it: shifts and differences.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// What a cell gives, from its own value and the earlier one.
enum class Lagged : uint8_t {
  kValue,       ///< earlier
  kDifference,  ///< own − earlier
  kRelative,    ///< (own − earlier) / earlier
};

struct Shift {
  Lagged gives = Lagged::kValue;
  int axis = 0;
  Index rows = 1;                 ///< How far back the earlier value lies; a negative number looks ahead.
  std::optional<Scalar> missing;  ///< A value of x that is missing, as NaN is.
  std::optional<Scalar> empty;    ///< What to write for NaN.
};

/// Fills the real `out`, which has the shape of the real `x`. A cell gives NaN where a value that it needs is missing
/// or lies outside its group. `group_offsets` runs from 0 to the length of the axis. 64-bit integers are subtracted
/// before they are rounded, and reach an integer `out` exactly.
void shift_rows(Context& context, const Array& x, const std::optional<Array>& group_offsets, const Shift& shift,
                const Array& out);

}  // namespace ndwindow
