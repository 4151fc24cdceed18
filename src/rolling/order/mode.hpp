// The most frequent value.
#pragma once

#include "rolling/order/ordered_set.hpp"

namespace ndwindow {

/// The OrderedSet that knows its most frequent value: a knockout tournament of the distinct values, in which node n is
/// played between nodes 2 n and 2 n + 1. Removing a cell changes only its leaf. The scores above it are then too high,
/// and are played again only if one of them comes out on top, so each change costs O(log size), amortised.
class Tournament {
 public:
  using Value = double;

  bool reset(Context& context, SetMemory& memory, const double* tile, const Offset* offsets, Offset count) {
    Ranking& ranking = memory.ranking;
    if (!ranking.sort(context, tile, offsets, count, Ranking::Equals::kShare)) return false;
    ranks_ = ranking.ranks;
    values_ = ranking.values;
    first_leaf_ = static_cast<uint32_t>(ranking.count);
    scores_ = memory.members.get<Score>(context, Index{2} * ranking.count);
    if (scores_ == nullptr) return false;
    for (uint32_t node = 0; node < 2 * first_leaf_; ++node) scores_[node] = ~node;
    // Node 0 is above the root, and stops every climb.
    scores_[0] = UINT64_MAX;
    size_ = 0;
    return true;
  }

  [[gnu::always_inline]] void add(Offset cell) {
    if (ranks_[cell] == Ranking::kMissing) return;
    uint32_t node = first_leaf_ + ranks_[cell];
    const Score score = scores_[node] += kOneCell;
    while (scores_[node /= 2] < score) scores_[node] = score;
    ++size_;
  }
  [[gnu::always_inline]] void remove(Offset cell) {
    if (ranks_[cell] == Ranking::kMissing) return;
    scores_[first_leaf_ + ranks_[cell]] -= kOneCell;
    --size_;
  }
  Offset size() const { return size_; }

  /// The least of the most frequent values of a set that is not empty. A zero has no sign.
  [[gnu::always_inline]] double winner() {
    for (;;) {
      uint32_t node = ~static_cast<uint32_t>(scores_[1]);
      Score score = scores_[node];
      if (score == scores_[1]) return values_[node - first_leaf_] + 0.0;
      for (; node > 1; node /= 2) scores_[node / 2] = score = std::max(score, scores_[node ^ 1]);
    }
  }

 private:
  /// A count in the high half. The low half is the complement of a leaf, so that the lesser value wins a draw.
  using Score = uint64_t;
  static constexpr Score kOneCell = Score{1} << 32;

  const uint32_t* ranks_ = nullptr;
  const double* values_ = nullptr;
  Score* scores_ = nullptr;
  uint32_t first_leaf_ = 0;
  Offset size_ = 0;
};

struct ModeQuery {
  [[gnu::always_inline]] static double of(Tournament& set, Offset /*last_cell*/) { return set.winner(); }
};

}  // namespace ndwindow
