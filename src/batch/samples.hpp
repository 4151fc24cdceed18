// Which training samples exist, and in what order they come. Cutting them out is `patches`.
#pragma once

#include <cstdint>

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Lists, as start and stop, each run of rows of `x` that hold a NaN. Gives the number of entries written.
Index find_gaps(Context& context, const Array& x, const Array& gaps);

/// The sample at s has the input rows [s, s + input_length) and target_length rows from s + target_offset.
struct SampleSpec {
  Index input_length = 1;
  Index target_offset = 1;
  Index target_length = 1;
  Index step = 1;
};

/// All 1-D and ascending.
struct SampleBounds {
  Array ranges;       ///< Pairs: the first start of a range, and the row before which its samples end.
  Array input_gaps;   ///< Pairs from `find_gaps`, which no input may touch.
  Array target_gaps;  ///< The same for the targets. It is empty where they have no rows.
};

/// Lists each run of evenly spaced samples as a pair: how many samples precede it, and its first start. A last pair
/// holds the total. Gives the number of entries written.
Index index_samples(Context& context, const SampleBounds& bounds, const SampleSpec& spec, const Array& index);

struct SampleOrder {
  bool shuffle = false;
  uint64_t seed = 0;
  uint64_t epoch = 0;
};

/// Fills `starts` with those of the samples at places first, first + stride, … of the order.
void sample_starts(Context& context, const Array& index, Index step, const SampleOrder& order, Index first,
                   Index stride, const Array& starts);

}  // namespace ndwindow
