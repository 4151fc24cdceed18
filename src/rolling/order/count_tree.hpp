// The OrderedSet for questions that jump about: each costs O(log size), wherever the last one was.
#pragma once

#include "rolling/order/bins.hpp"
#include "rolling/order/ordered_set.hpp"

namespace ndwindow {

/// Counts each distinct value in a tree with one level for each hexadecimal digit of its rank. The root is node 0, and
/// the children of node n start at 16 n + 1.
class CountTree {
 public:
  using Value = double;

  bool reset(Context& context, SetMemory& memory, const double* tile, const Offset* offsets, Offset count) {
    Ranking& ranking = memory.ranking;
    if (!ranking.sort(context, tile, offsets, count, Ranking::Equals::kShare)) return false;
    ranks_ = ranking.ranks;
    values_ = ranking.values;
    // There is a leaf after the last rank too, for `counted_before`.
    first_leaf_ = 1;
    for (Offset rest = ranking.count; rest >= kBins; rest /= kBins) first_leaf_ = first_leaf_ * kBins + 1;
    const Offset nodes = (static_cast<Offset>(first_leaf_) + ranking.count) / kBins + 1;
    nodes_ = memory.members.get<Node>(context, nodes);
    if (nodes_ != nullptr) std::fill_n(nodes_, nodes, Node{});
    size_ = 0;
    return context.ok();
  }

  [[gnu::always_inline]] void add(Offset cell) {
    if (is_missing(cell)) return;
    climb(ranks_[cell], [](Node& node, uint32_t bin) { node += Node::of_one(bin); });
    ++size_;
  }
  [[gnu::always_inline]] void remove(Offset cell) {
    if (is_missing(cell)) return;
    climb(ranks_[cell], [](Node& node, uint32_t bin) { node -= Node::of_one(bin); });
    --size_;
  }
  Offset size() const { return size_; }
  bool is_missing(Offset cell) const { return ranks_[cell] == Ranking::kMissing; }

  /// How many members are less than a cell that is not missing, and how many are no greater.
  Offset less_than(Offset cell) const { return counted_before(ranks_[cell]); }
  Offset at_most(Offset cell) const { return counted_before(ranks_[cell] + 1); }

  /// The value with `rank` others before it, for a rank below size().
  [[gnu::always_inline]] double at(Offset rank) const {
    uint32_t place = 0;
    do {
      const Node& node = nodes_[place];
      const uint32_t bin = node.bin_of(rank);
      rank -= node.before(bin);
      place = place * kBins + 1 + bin;
    } while (place < first_leaf_);
    return values_[place - first_leaf_];
  }

 private:
  using Node = Bins<int32_t>;

  /// Calls `visit(node, bin)` for the nodes above a leaf.
  template <class Visit>
  [[gnu::always_inline]] void climb(uint32_t rank, Visit visit) const {
    uint32_t place = first_leaf_ + rank;
    do {
      const uint32_t bin = (place - 1) % kBins;
      place = (place - 1) / kBins;
      visit(nodes_[place], bin);
    } while (place != 0);
  }

  [[gnu::always_inline]] Offset counted_before(uint32_t rank) const {
    Offset total = 0;
    climb(rank, [&](const Node& node, uint32_t bin) { total += node.before(bin); });
    return total;
  }

  const uint32_t* ranks_ = nullptr;
  const double* values_ = nullptr;
  Node* nodes_ = nullptr;
  uint32_t first_leaf_ = 0;  ///< The place that rank 0 would have as a node.
  Offset size_ = 0;
};

}  // namespace ndwindow
