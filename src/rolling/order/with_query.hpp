// The one place that picks the set and the query of a reducer.
#pragma once

#include <type_traits>

#include "rolling/order/quantile.hpp"
#include "rolling/order/rank_set.hpp"

namespace ndwindow {

/// Calls `use` with the type of an OrderedSet for float64 values, and a query whose `of(set)` is the statistic, which
/// is of Family::kOrder.
template <class Use>
void with_query(const Statistic& statistic, Use use) {
  use(std::type_identity<RankSet>(), QuantileQuery(statistic));
}

}  // namespace ndwindow
