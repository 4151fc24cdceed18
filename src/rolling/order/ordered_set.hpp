// Sets of a patch's cells that answer a question about their order, as cells enter and leave.
#pragma once

#include <concepts>

#include "rolling/order/ranking.hpp"

namespace ndwindow {

/// What the sets point into.
struct SetMemory {
  Ranking ranking;
  Buffer members;
};

/// `reset` empties a set and takes the cells that may ever enter, as offsets into a tile; it gives false after a
/// failure. `add` and `remove` name a cell by its place in that list, and pass over one that holds NaN. Between two
/// questions a cell may be added before it is removed.
///
/// A set is a few words that point into a SetMemory, so that a loop can work on a copy in registers; the original is
/// valid again once that copy is empty.
template <class Set>
concept OrderedSet =
    requires(Set set, Context context, SetMemory memory, const typename Set::Value* tile, Offset* offsets, Offset n) {
      { set.reset(context, memory, tile, offsets, n) } -> std::same_as<bool>;
      set.add(n);
      set.remove(n);
      { set.size() } -> std::same_as<Offset>;
    };

}  // namespace ndwindow
