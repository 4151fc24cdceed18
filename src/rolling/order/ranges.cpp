// An ordered set follows windows of varying length down each column.
#include "rolling/order/order.hpp"
#include "rolling/order/with_query.hpp"

namespace ndwindow {

void reduce_ranges_in_order(Workspace& space, const Chunk& chunk, const Statistic& statistic, const double* tile,
                            double* out) {
  auto* offsets = space.offsets.get<Offset>(space.context, chunk.rows);
  if (offsets == nullptr) return;
  for (Offset row = 0; row < chunk.rows; ++row) offsets[row] = row * chunk.pitch;
  SetMemory memory;
  with_query(statistic, [&]<OrderedSet Set>(std::type_identity<Set>, auto query) {
    for (Offset column = 0; column < chunk.pitch; ++column) {
      Set set;
      if (!set.reset(space.context, memory, tile + column, offsets, chunk.rows)) return;
      for (Offset i = 0, start = 0, stop = 0; i < chunk.count; ++i) {
        for (; stop < chunk.stops[i]; ++stop) set.add(stop);
        for (; start < chunk.starts[i]; ++start) set.remove(start);
        out[i * chunk.pitch + column] = query.of(set);
      }
    }
  });
}

}  // namespace ndwindow
