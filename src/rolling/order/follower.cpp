#include "rolling/order/follower.hpp"

#include <cstdlib>

#include "rolling/order/mad.hpp"
#include "rolling/order/quantile.hpp"
#include "rolling/order/rank.hpp"

namespace ndwindow {
namespace {

/// Beyond any cell of a patch. A window from here to its negative holds nothing, and overlaps no other.
constexpr Offset kFar = Offset{1} << 30;

/// The commonest path, of one chord that moves by one cell, in a loop with few enough variables for the registers.
[[gnu::noinline]] void follow_series(const RankSet& empty, const Statistic& statistic, Offset fewest,
                                     const Path& path) {
  RankSet set = empty;
  QuantileQuery query(statistic);
  const Offset first = path.starts[0] + path.chords->start;
  const Offset size = path.stops[0] + path.chords->stop - first;
  const Offset stride = path.out_stride;
  for (Offset cell = first; cell < first + size - 1; ++cell) set.add(cell);
  double* out = path.out;
  for (Offset start = first, end = first + path.count; start < end; ++start, out += stride) {
    set.add(start + size - 1);
    *out = set.size() < fewest ? kNaN : query.of(set, start + size - 1);
    set.remove(start);
  }
}

template <OrderedSet Set, class Query>
[[gnu::noinline]] void follow_path(const Set& empty, const Query& asked, const Statistic& statistic, Offset fewest,
                                   const Path& path) {
  Set set = empty;
  Query query = asked;
  const Chord* const chords = path.chords;
  const Chord* const end = chords + path.chord_count;
  const bool ranks_own_row = statistic.ranks_own_row;
  const auto ranked_from_stop = chords->stop - 1 - static_cast<Offset>(statistic.cells_after_ranked);
  double* out = path.out;
  for (Offset i = 0, start = kFar, stop = -kFar;; ++i, out += path.out_stride) {
    const bool is_past_end = i == path.count;
    if (is_past_end && path.is_last) return;
    const Offset next_start = is_past_end ? kFar : path.starts[i];
    const Offset next_stop = is_past_end ? -kFar : path.stops[i];
    const Chord* chord = chords;
    if (next_start == start + 1 && next_stop == stop + 1) [[likely]] {
      do {
        set.add(stop + chord->stop);
        set.remove(start + chord->start);
      } while (++chord != end);
    } else {
      do {
        const Offset held_stop = stop + chord->stop;
        const Offset first = next_start + chord->start;
        for (Offset cell = start + chord->start; cell < std::min(held_stop, first); ++cell) set.remove(cell);
        for (Offset cell = std::max(held_stop, first), last = next_stop + chord->stop; cell < last; ++cell)
          set.add(cell);
      } while (++chord != end);
      if (is_past_end) return;
    }
    start = next_start;
    stop = next_stop;
    *out =
        set.size() < fewest ? kNaN : query.of(set, ranks_own_row ? path.first_own_cell + i : stop + ranked_from_stop);
  }
}

}  // namespace

template <class Use>
auto Follower::with_query(Use use) {
  static_assert(std::ranges::count(kReducerTraits, Family::kOrder, &ReducerTraits::family) == 4,
                "each reducer of the family needs a case here");
  switch (statistic_.reducer) {
    case Reducer::kQuantile:
      return has_bytes_ ? use(histogram_, QuantileQuery(statistic_)) : use(rank_set_, QuantileQuery(statistic_));
    case Reducer::kRank: return use(count_tree_, RankQuery(statistic_));
    case Reducer::kMad: return use(count_tree_, MadQuery());
    case Reducer::kMode: return use(tournament_, ModeQuery());
    default: std::abort();
  }
}

bool Follower::take_patch(const void* tile, const Offset* offsets, Offset count) {
  return with_query([&]<class Set>(Set& set, const auto& /*query*/) {
    return set.reset(context_, memory_, static_cast<const typename Set::Value*>(tile), offsets, count);
  });
}

void Follower::follow(const Path& path) {
  const auto fewest = static_cast<Offset>(std::min<Index>(statistic_.min_periods, kFar));
  if (path.is_series && path.is_last && statistic_.reducer == Reducer::kQuantile && !has_bytes_) {
    return follow_series(rank_set_, statistic_, fewest, path);
  }
  with_query([&](const auto& set, const auto& query) { follow_path(set, query, statistic_, fewest, path); });
}

}  // namespace ndwindow
