#include "rolling/shift/shift.hpp"

#include "array/list.hpp"
#include "array/tiles.hpp"
#include "rolling/ops/cell_reader.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// Overwrites `earlier` with the results. Both arrays have slack.
[[gnu::noinline]] void subtract(const double* own, double* earlier, Offset count, bool is_relative) {
  for (Offset i = 0; i < count; i += simd::kLanes<double>) {
    const simd::F64 base = simd::load(earlier + i);
    const simd::F64 difference = simd::load(own + i) - base;
    simd::store(earlier + i, is_relative ? difference / base : difference);
  }
}

/// The value of a Wide cell, or of the difference of two, which needs 64 bits beside its sign.
double rounded(Wide cell) {
  const Wide value = cell >> kWideCountBits;
  const auto size = static_cast<double>(static_cast<uint64_t>(value < 0 ? -value : value));
  return value < 0 ? -size : size;
}

/// Overwrites `earlier` with the results: Wide cells if they are to `stay_whole`, and else float64.
[[gnu::noinline]] void subtract(const Wide* own, Wide* earlier, Offset count, bool is_relative, bool stay_whole) {
  for (Offset i = 0; i < count; ++i) {
    const Wide base = earlier[i];
    const bool has_both = count_in(own[i]) != 0 && count_in(base) != 0;
    const Wide difference = has_both ? own[i] - base + 1 : 0;
    if (stay_whole) {
      earlier[i] = difference;
    } else {
      const double result = has_both ? rounded(difference) / (is_relative ? rounded(base) : 1) : kNaN;
      simd::store(reinterpret_cast<std::byte*>(earlier) + i * sizeof(double), result);
    }
  }
}

/// Makes the earlier values missing that were read from another group.
class GroupFence {
 public:
  GroupFence(Context& context, const Array& offsets, int axis, Index lag)
      : context_(context), offsets_(context, offsets), axis_(axis), lag_(lag) {}

  /// `words` is the box's tile, in which a cell is `words_in_cell` of them. A missing one has `blank` in each.
  void apply(const Dims& origin, const Dims& extent, std::byte* words, Offset words_in_cell, double blank) {
    const Index first = origin[axis_];
    const Index rows = extent[axis_];
    const Index words_in_row = dense_strides(extent, words_in_cell)[axis_];
    const Index total = product(extent) * words_in_cell;
    if (first < offsets_[group_]) group_ = 0;
    for (; context_.ok(); ++group_) {
      const Index start = offsets_[group_] - first;
      const Index stop = offsets_[group_ + 1] - first;
      const Index from = std::max<Index>(lag_ < 0 ? std::max(stop + lag_, start) : start, 0) * words_in_row;
      const Index to = std::min(lag_ < 0 ? stop : std::min(start + lag_, stop), rows) * words_in_row;
      for (Index slice = 0; slice < total; slice += rows * words_in_row) {
        for (Index word = from; word < to; ++word) simd::store(words + (slice + word) * sizeof(double), blank);
      }
      if (stop >= rows) return;
    }
  }

 private:
  Context& context_;
  ListReader<Index> offsets_;
  int axis_;
  Index lag_;
  Index group_ = 0;  ///< That of the last row of the tile before.
};

}  // namespace

void shift_rows(Context& context, const Array& x, const std::optional<Array>& group_offsets, const Shift& shift,
                const Array& out) {
  assert(x.shape == out.shape);
  if (out.size() == 0) return;
  const Index lag = std::clamp(shift.rows, -x.shape[shift.axis], x.shape[shift.axis]);
  const bool subtracts = shift.gives != Lagged::kValue;
  const bool is_relative = shift.gives == Lagged::kRelative;
  const bool has_wide_input = is_integer(x.dtype) && x.width() == sizeof(uint64_t);
  const bool stays_whole = has_wide_input && is_integer(out.dtype) && !is_relative;
  const bool reads_wide = stays_whole || (has_wide_input && subtracts);
  const Offset words_in_cell = reads_wide ? sizeof(Wide) / sizeof(double) : 1;

  Statistic statistic;
  statistic.missing = shift.missing;
  statistic.empty = shift.empty;
  CellReader reader(x, statistic, {{1, Boundary::kMissing}});
  Workspace space(context);
  GroupFence fence(context, group_offsets ? *group_offsets : x, shift.axis, lag);
  const auto read_cells = [&](const Box& box) -> void* {
    return reads_wide ? reader.read_exact(space, box) : reader.read(space, box, DType::kFloat64).data;
  };

  const Dims tile = moving_tile(x.shape, x.strides, words_in_cell * Index{sizeof(double)}, context.tile_bytes);
  for (Tiles tiles(x.shape, tile); context.ok() && tiles.next();) {
    Box box = box_at(tiles.origin, tiles.extent);
    const void* own = subtracts ? read_cells(box) : nullptr;
    box[shift.axis].first -= lag;
    void* cells = read_cells(box);
    if (!context.ok()) return;
    if (group_offsets)
      fence.apply(tiles.origin, tiles.extent, static_cast<std::byte*>(cells), words_in_cell, reads_wide ? 0 : kNaN);

    const Array part = out.box(tiles.origin, tiles.extent);
    const auto count = static_cast<Offset>(part.size());
    if (subtracts && reads_wide) {
      subtract(static_cast<const Wide*>(own), static_cast<Wide*>(cells), count, is_relative, stays_whole);
    } else if (subtracts) {
      subtract(static_cast<const double*>(own), static_cast<double*>(cells), count, is_relative);
    }
    if (stays_whole) {
      write_exact(context, part, static_cast<Wide*>(cells), statistic);
    } else {
      write_results(context, part, DType::kFloat64, cells, shift.empty);
    }
  }
}

}  // namespace ndwindow
