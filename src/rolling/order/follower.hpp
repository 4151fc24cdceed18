// An ordered set follows windows through a patch: a few neighbouring windows whose cells are sorted together.
#pragma once

#include "rolling/order/byte_histogram.hpp"
#include "rolling/order/count_tree.hpp"
#include "rolling/order/mode.hpp"
#include "rolling/order/rank_set.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// A patch is about this many windows long, so that few cells are sorted twice and the set stays dense.
inline constexpr Offset kWindowsInPatch = 8;
/// Along one axis it has at least this many cells, which spreads the fixed cost of a sort.
inline constexpr Offset kLeastPatchCells = 2048;

/// Adjacent cells of a window.
struct Chord {
  Offset start;
  Offset stop;
};

/// Windows that move forwards through the cells of a patch. Window i holds, for each chord, the cells from
/// starts[i] + chord.start up to stops[i] + chord.stop.
struct Path {
  const Chord* chords;
  Offset chord_count;
  const int32_t* starts;
  const int32_t* stops;
  Offset count;
  double* out;
  Offset out_stride;
  bool is_series = false;     ///< Whether there is one chord, and each window lies one cell after the one before.
  bool is_last = true;        ///< Whether the patch is done with after this path.
  Offset first_own_cell = 0;  ///< Under `ranks_own_row`, the cell that window 0 ranks.
};

/// The one place that picks the set and the query of a reducer of Family::kOrder.
class Follower {
 public:
  /// Tiles are float64, or for a quantile uint8.
  Follower(Context& context, const Statistic& statistic, DType dtype)
      : context_(context), statistic_(statistic), has_bytes_(dtype == DType::kUint8) {}

  /// Starts on the patch whose cell i is tile[offsets[i]]. Gives false after a failure.
  bool take_patch(const void* tile, const Offset* offsets, Offset count);
  /// Writes the result of each window.
  void follow(const Path& path);

 private:
  template <class Use>
  auto with_query(Use use);

  Context& context_;
  const Statistic& statistic_;
  bool has_bytes_;
  SetMemory memory_;
  ByteHistogram histogram_;
  RankSet rank_set_;
  CountTree count_tree_;
  Tournament tournament_;
};

}  // namespace ndwindow
