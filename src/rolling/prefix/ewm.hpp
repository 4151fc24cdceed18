// Statistics under weights that decay exponentially.
#pragma once

#include "array/context.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

struct Decay {
  double alpha = 1;  ///< In (0, 1]. Weights decay by 1 − alpha a row.
  /// With 0, each value enters with weight 1, and missing rows age the others. Else this many values enter with equal
  /// weights and give one result, each later one enters with alpha, and missing rows are skipped.
  double seed_count = 0;
  /// From `ewm_aging`, in place of alpha. `seed_count` is then 0, or else 1: each value enters with the share that the
  /// others have lost since the last one.
  std::optional<Array> aging;
};

/// Row i of `out` is the statistic of the rows of `x` up to i in its group: kMean, or without bias kVar, kStd, kCov or
/// kCorr. `group_offsets` runs from 0 to the number of rows.
void ewm(Context& context, const Array& x, const std::optional<Array>& group_offsets, const Decay& decay,
         const Statistic& statistic, const Array& out);

/// Fills the float64 `aging` with how weights decay from the row before to each row: the share that is left, or with
/// the sign bit set the share that is lost, where that is small and would be rounded away. Fails with kBadValue and its
/// row on a time that is not finite or is before the one above it in its group.
void ewm_aging(Context& context, const Array& times, const std::optional<Array>& group_offsets, double half_life,
               const Array& aging);

}  // namespace ndwindow
