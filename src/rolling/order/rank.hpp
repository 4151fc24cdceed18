// The rank of one of a window's cells among its values.
#pragma once

#include "rolling/order/count_tree.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

class RankQuery {
 public:
  explicit RankQuery(const Statistic& statistic) : is_share_(statistic.pct) {
    switch (statistic.ties) {
      case Ties::kMin: tie_weight_ = 0; break;
      case Ties::kAverage: tie_weight_ = 0.5; break;
      case Ties::kMax: tie_weight_ = 1; break;
    }
  }

  /// The result for a cell when, of `count` values that include its own, `less` are less and `at_most` no greater.
  /// The numbers are doubles, or vectors of them.
  template <class Number>
  Number from_counts(Number less, Number at_most, Number count) const {
    const Number rank = less + 1.0 + (at_most - less - 1.0) * tie_weight_;
    return is_share_ ? rank / count : rank;
  }

  [[gnu::always_inline]] double of(const CountTree& set, Offset cell) const {
    if (set.is_missing(cell)) return kNaN;
    return from_counts(static_cast<double>(set.less_than(cell)), static_cast<double>(set.at_most(cell)),
                       static_cast<double>(set.size()));
  }

 private:
  bool is_share_;
  double tie_weight_ = 0;  ///< What each other cell of the same value adds to the rank.
};

}  // namespace ndwindow
