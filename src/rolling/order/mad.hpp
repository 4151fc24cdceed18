// The median of the distances to the median.
//
// The k values nearest to the median are neighbours in sorted order. So the k-th least distance is the least, over all
// runs of k neighbours, of the farther end's distance.
#pragma once

#include "rolling/order/count_tree.hpp"

namespace ndwindow {

/// A distance between finite values can overflow where its mean with another does not. So an infinite result is
/// computed again from values times this.
inline constexpr double kMadRescale = 0.5;

class MadQuery {
 public:
  double of(const CountTree& set, Offset last_cell);

 private:
  /// The result for the values times `scale`.
  double scaled(const CountTree& set, double scale);

  Offset first_ = 0;  ///< The rank at which the last search ended, and the next begins.
};

}  // namespace ndwindow
