// Packing rows into sequences of one length. Best fit follows Ding et al., "Fewer Truncations Improve Language
// Modeling", 2024.
#pragma once

#include <limits>
#include <optional>

#include "rows/cells.hpp"
#include "rows/row_list.hpp"

namespace ndwindow {

/// Each is row-major [n, length].
struct PackedRows {
  Array values;
  Array rows;                    ///< int32: each cell's row, or -1 in padding.
  Array positions;               ///< int32: from 0 in each piece, and 0 in padding.
  std::optional<Array> indices;  ///< int32: from 0 in each framed row, over all its pieces, and -1 in padding.
};

/// What becomes of a long row.
struct Truncation {
  Index most_entries = std::numeric_limits<int32_t>::max();  ///< That a row keeps, beside its frame.
  bool at_start = false;  ///< A longer row loses its first entries, and else its last.
};

/// Gives the number of sequences that the rows fill, each truncated and then with `extra` more cells. Without `rests`
/// they lie end to end. With, each is cut into pieces of `length` and a rest. From the longest rest down, each goes
/// into the fullest sequence that has room, the earliest of equals, and `rests` is filled with every row, in the order
/// that their rests then lie. Fails as RowList does.
Index plan_packing(Context& context, const Ragged& ragged, const Truncation& truncation, Index extra, Index length,
                   const std::optional<Array>& rests);

/// With the `rests` of `plan_packing`, writes the whole pieces and then the rests. Without, lays the rows end to end.
/// The values are 1-D. Fails as RowList does, and as CellWriter does if the rows do not fill `out`.
void pack_rows(Context& context, const Ragged& ragged, const Truncation& truncation, const Frame& frame,
               const std::optional<Array>& rests, const PackedRows& out);

}  // namespace ndwindow
