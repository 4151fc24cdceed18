// Padding rows to one width, and grouping rows of like length so that they need little of it.
#pragma once

#include <cstdint>

#include "rows/cells.hpp"
#include "rows/row_list.hpp"

namespace ndwindow {

/// Row i is entries starts[i] to stops[i] of the 1-D `values`. The rows may come in any order.
struct ChosenRows {
  Array values;
  Array starts;
  Array stops;
};

struct PadSides {
  bool pads_start = false;       ///< The padding goes before a row, and else after it.
  bool truncates_start = false;  ///< A long row loses its first entries, and else its last.
};

/// For n rows.
struct PaddedRows {
  Array values;   ///< Row-major [n, width]. The frame fits the width.
  Array mask;     ///< The same shape: 1 on all but padding.
  Array lengths;  ///< 1-D: the cells of each row that are not padding.
};

/// Fails with kBadValue and its position on a row that does not lie within the values.
void pad_rows(Context& context, const ChosenRows& rows, const Frame& frame, const PadSides& sides,
              const PaddedRows& out);

/// A row takes its length plus `extra` cells, but at most `widest`. A batch is as wide as its longest row, but at least
/// `narrowest`.
struct BatchLimits {
  Index extra = 0;
  Index narrowest = 0;
  Index widest = 0;  ///< At most 2^31 - 1.
  Index rows = 1;    ///< In one batch.
  Index cells = 0;   ///< In one batch, padding included. A wider row gets a batch of its own.
};

struct BatchOrder {
  bool shuffle = false;  ///< Mixes the rows of equal length, and the batches.
  uint64_t seed = 0;
  uint64_t epoch = 0;
};

/// Fills `rows` with every row, from the shortest up. Lists each batch in `bounds` as a start and a stop in `rows`, and
/// gives the number of batches. Fails as RowList does.
Index plan_padded_batches(Context& context, const Ragged& ragged, const BatchLimits& limits, const BatchOrder& order,
                          const Array& rows, const Array& bounds);

}  // namespace ndwindow
