// Numbering labels that are too far apart for a direct table.
#pragma once

#include "array/array.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Fills the int32 `numbers` with a number for each of the real `labels`, from 0 in order of first appearance. All NaN
/// are one label, as are both zeros, and so are the rows where `nulls` is not 0. More than kMaxGroups labels fail with
/// kTooLarge. `seed` keys the hash, so that no fixed list of labels can make them collide.
void number_labels(Context& context, const Array& labels, const std::optional<Array>& nulls, uint64_t seed,
                   const Array& numbers);

}  // namespace ndwindow
