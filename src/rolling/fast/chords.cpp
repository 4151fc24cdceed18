// A footprint as a union of chords: runs of cells along its last windowed axis. The combination of every run of one
// length is made from that of a shorter length, and serves all chords of its own.
//
// E. Urbach and M. Wilkinson, "Efficient 2-D grayscale morphological transformations with arbitrary flat structuring
// elements", 2008.
#include "rolling/fast/vector_slide.hpp"

namespace ndwindow::vectors {
namespace {

struct Chord {
  Offset start;  ///< Its first cell's offset in the tile.
  Offset length;
};

/// Gathers taps, and combines them into `out` as they fill the list.
class Combination {
 public:
  Combination(Combiner combiner, std::byte* out, Offset count) : combiner_(combiner), out_(out), count_(count) {}

  void add(const std::byte* plane, Offset offset) {
    if (tap_count_ == kMaxTaps) flush();
    taps_[tap_count_++] = plane + offset * combiner_.width;
  }
  /// After this the planes may change.
  void flush(double divisor = 1) {
    combiner_.combine(divisor, taps_, tap_count_, out_, count_);
    taps_[0] = out_;
    tap_count_ = 1;
  }

 private:
  Combiner combiner_;
  std::byte* out_;
  Offset count_;
  const std::byte* taps_[kMaxTaps];
  int tap_count_ = 0;
};

/// Joins `count` cells into chords, and gives their number.
Offset list_chords(const Offset* cells, Offset count, Offset pitch, Chord* chords) {
  Offset chord_count = 0;
  for (Offset j = 0; j < count; ++j) {
    if (j == 0 || cells[j] != cells[j - 1] + pitch) chords[chord_count++] = {cells[j], 0};
    ++chords[chord_count - 1].length;
  }
  return chord_count;
}

}  // namespace

void* slide_chords(Workspace& space, Stages& stages, const Grid& grid, const void* tile, double divisor,
                   Combiner combiner) {
  Context& context = space.context;
  const auto tile_cells = static_cast<Offset>(grid.tile_cells());
  const Offset pitch = passes_of(grid).back().pitch;
  const Offset* cells = list_cells(space, grid);
  auto* chords = space.face.get<Chord>(context, space.footprint_cells);
  std::byte* planes[] = {space.partials.get(context, (tile_cells + Stages::kSpare) * combiner.width),
                         space.joined_rows.get(context, (tile_cells + Stages::kSpare) * combiner.width)};
  auto* out = stages.next<std::byte>(context, (grid.result_span() + Stages::kSpare) * combiner.width);
  if (out == nullptr) return nullptr;
  const Offset chord_count = list_chords(cells, static_cast<Offset>(space.footprint_cells), pitch, chords);

  const auto* singles = static_cast<const std::byte*>(tile);
  const std::byte* runs = singles;  // At each cell, the combination of `length` cells from there on.
  Combination results(combiner, out, grid.result_span());
  for (Offset length = 1;;) {
    Offset next_length = tile_cells + 1;
    bool is_used = false;
    for (Offset i = 0; i < chord_count; ++i) {
      if (chords[i].length > length) next_length = std::min(next_length, chords[i].length);
      if (chords[i].length != length) continue;
      results.add(runs, chords[i].start);
      is_used = true;
    }
    const bool is_last = next_length > tile_cells;
    if (is_used && (is_last || runs != singles)) results.flush(is_last ? divisor : 1);
    if (is_last) return out;

    constexpr Offset kMostGrowth = 4;
    next_length = std::min(next_length, kMostGrowth * length);
    Combination longer(combiner, planes[0], tile_cells - (next_length - 1) * pitch);
    Offset covered = 0;
    for (; covered + length <= next_length; covered += length) longer.add(runs, covered * pitch);
    if (combiner.may_overlap && covered < next_length) {
      longer.add(runs, (next_length - length) * pitch);
    } else {
      for (; covered < next_length; ++covered) longer.add(singles, covered * pitch);
    }
    longer.flush();
    runs = planes[0];
    std::swap(planes[0], planes[1]);
    length = next_length;
  }
}

}  // namespace ndwindow::vectors
