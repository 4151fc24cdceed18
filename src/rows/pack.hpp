// Packing rows into sequences of one length. Best fit follows Ding et al., "Fewer Truncations Improve Language
// Modeling", 2024.
#pragma once

#include <optional>

#include "rows/cells.hpp"
#include "rows/row_list.hpp"

namespace ndwindow {

/// Each is row-major [n, length].
struct PackedRows {
  Array values;
  Array rows;       ///< int32: each cell's row, or -1 in padding.
  Array positions;  ///< int32: from 0 in each piece, and 0 in padding.
};

/// Cuts each row, with `extra` more cells, into pieces of `length` and a rest. From the longest rest down, each goes
/// into the fullest sequence that has room, the earliest of equals. Fills `rests` with every row, in the order that
/// their rests then lie, and gives the number of sequences, those of whole pieces included. Fails as RowList does.
Index plan_best_fit(Context& context, const Ragged& ragged, Index extra, Index length, const Array& rests);

/// With the `rests` of `plan_best_fit`, writes the whole pieces and then the rests. Without, lays the rows end to end.
/// The values are 1-D. Fails as RowList does, and as CellWriter does if the rows do not fill `out`.
void pack_rows(Context& context, const Ragged& ragged, const Frame& frame, const std::optional<Array>& rests,
               const PackedRows& out);

}  // namespace ndwindow
