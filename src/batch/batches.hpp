// (x, y) batches for a language model: the rows laid out as parallel streams, with y one place on.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// What follows the last element of a stream.
enum class Wrap : uint8_t {
  kRow,     ///< That stream's first element.
  kStream,  ///< The next stream's first, and after the last stream the very first.
  kNone,    ///< The true next row.
};

struct BatchSpec {
  Index batch_size = 1;
  Index seq_length = 1;
  Wrap wrap = Wrap::kRow;
};

Index batch_count(const BatchSpec& spec, Index rows);

/// Fills `y`, which is [batch_size, seq_length, ...], with the targets of batch `index` of `data`.
void cut_targets(Context& context, const Array& data, const BatchSpec& spec, Index index, const Array& y);

/// Fills `x` and `y`, both [batch_size, seq_length, ...], with batch `index` of `data`.
void cut_batch(Context& context, const Array& data, const BatchSpec& spec, Index index, const Array& x, const Array& y);

}  // namespace ndwindow
