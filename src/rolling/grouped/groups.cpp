// A large group is rolled by itself. Small ones are laid out in working memory with their padding between them, and
// rolled together as one array.
#include "rolling/grouped/groups.hpp"

#include <cmath>

#include "array/io.hpp"
#include "rolling/fixed/rolling.hpp"
#include "rolling/grouped/sorted_rows.hpp"
#include "rolling/ops/cell_reader.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// At least this many small groups, with their padding, fit in a tile.
constexpr Index kFewestTogether = 4;

/// Drops the cells that are outside a group of up to `longest` rows in every window.
AxisWindows within_reach(AxisWindows windows, Index longest, Statistic& statistic) {
  windows.count = longest;
  windows = without_unreachable_cells(windows, longest, statistic);
  if (windows.size == 1) windows.before = std::clamp(windows.before, -longest, longest);
  return windows;
}

/// It may write one value too many.
void copy_values(double* to, const double* from, Offset count) {
  for (Offset i = 0; i < count; i += simd::kLanes<double>) simd::store(to + i, simd::load(from + i));
}

/// Consecutive groups with `gap` rows between them. The first starts after `before` rows.
struct Spacing {
  const int32_t* offsets;
  Offset groups;
  Offset pitch;
  Offset before;
  Offset after;
  Offset gap;

  Offset rows_of(Offset group) const { return offsets[group + 1] - offsets[group]; }
};

[[gnu::noinline]] void spread(Spacing spacing, const double* from, double fill, double* to) {
  const Offset gap = spacing.gap * spacing.pitch;
  to = std::fill_n(to, spacing.before * spacing.pitch, fill);
  for (Offset group = 0; group < spacing.groups; ++group) {
    const Offset cells = spacing.rows_of(group) * spacing.pitch;
    copy_values(to, from, cells);
    for (Offset i = 0; i < gap; i += simd::kLanes<double>) simd::store(to + cells + i, simd::splat(fill));
    from += cells;
    to += cells + gap;
  }
}

/// Overwrites the gaps with what a boundary that is no fill reads.
void extend_groups(Spacing spacing, Boundary boundary, double* to) {
  const Offset pitch = spacing.pitch;
  double* first = to + spacing.before * pitch;
  for (Offset group = 0; group < spacing.groups; first += (spacing.rows_of(group++) + spacing.gap) * pitch) {
    const Offset rows = spacing.rows_of(group);
    for (const Lattice pad : {Lattice{-spacing.before, spacing.before}, Lattice{rows, spacing.after}}) {
      for (Segment s{}; (s = segment_at(boundary, rows, pad, s.end())).count > 0;) {
        for (Index i = 0; i < s.count; ++i) {
          const double* row = first + (s.cell + i * s.delta) * pitch;
          for (Offset k = 0; k < pitch; ++k) first[(pad.first + s.at + i) * pitch + k] = row[k];
        }
      }
    }
  }
}

/// Takes the gaps out of the results, and with `are_positions` out of their values too.
[[gnu::noinline]] void close_gaps(Spacing spacing, const double* from, bool are_positions, double* to) {
  for (Offset group = 0; group < spacing.groups; ++group) {
    const Offset cells = spacing.rows_of(group) * spacing.pitch;
    copy_values(to, from, cells);
    for (Offset i = 0; i < cells && are_positions; ++i)
      to[i] -= static_cast<double>(spacing.before + group * spacing.gap);
    from += cells + spacing.gap * spacing.pitch;
    to += cells;
  }
}

class GroupRoller {
 public:
  GroupRoller(Context& context, const Array& x, const Outside& outside, const Statistic& statistic, const Array& out)
      : space_(context), x_(x), outside_(outside), statistic_(statistic), out_(out), reader_(x, statistic) {}

  void roll_alone(Index first, Index rows, const AxisWindows& windows) {
    Statistic task = statistic_;
    task.first_position += first;
    if (task.other) task.other = task.other->rows(first, rows);
    roll(x_.rows(first, rows), windows, task, out_.rows(first, rows));
  }

  /// `task` is the statistic for these `windows`, which may have been trimmed.
  void roll_together(const Spacing& spacing, AxisWindows windows, Statistic task) {
    Context& context = space_.context;
    const Index first = spacing.offsets[0];
    const Array out = out_.rows(first, spacing.offsets[spacing.groups] - first);
    Dims origin(x_.rank(), 0);
    origin[0] = first;
    const Values tile = reader_.read(space_, box_at(origin, out.shape), DType::kFloat64);

    // The planes of the spaced rows: their results, x, and perhaps y.
    Dims shape = out.shape;
    shape[0] += spacing.before + spacing.groups * spacing.gap;
    const Index plane = product(shape) + simd::kLanes<double>;
    const int inputs = statistic_.other ? 2 : 1;
    auto* planes = spaced_.get<double>(context, (1 + inputs) * plane);
    if (planes == nullptr) return;
    const Boundary boundary = outside_.on(0);
    const double fill = boundary == Boundary::kMissing ? kNaN : outside_.fill.get<double>();
    for (int input = 0; input < inputs; ++input) {
      double* to = planes + (1 + input) * plane;
      spread(spacing, static_cast<const double*>(tile.data) + input * tile.plane, fill, to);
      if (!is_fill(boundary)) extend_groups(spacing, boundary, to);
    }
    MemoryStorage storage(planes);
    const Array results = Array::dense(storage, DType::kFloat64, shape);
    Array x = results;
    x.offset = plane;
    task.first_position += first;
    task.empty = task.missing = std::nullopt;
    if (task.other) (*task.other = x).offset += plane;
    windows.before -= spacing.before;
    roll(x, windows, task, results.rows(0, shape[0] - spacing.before - spacing.gap));
    if (!context.ok()) return;
    close_gaps(spacing, planes, statistic_.is_position(), static_cast<double*>(tile.data));
    write_results(context, out, DType::kFloat64, tile.data, statistic_.empty);
  }

 private:
  void roll(const Array& x, const AxisWindows& windows, const Statistic& task, const Array& out) {
    PerAxis<AxisWindows> all(x.rank(), {});
    all[0] = windows;
    for (int axis = 0; axis < x.rank(); ++axis) all[axis].count = out.shape[axis];
    rolling(space_.context, x, all, outside_, task, out);
  }

  Workspace space_;
  const Array& x_;
  const Outside& outside_;
  const Statistic& statistic_;
  const Array& out_;
  CellReader reader_;
  Buffer spaced_;
};

void roll_sorted(Context& context, const Array& x, const Array& offset_list, const AxisWindows& windows,
                 const Outside& outside, const Statistic& statistic, const Array& out) {
  const auto groups = static_cast<Offset>(offset_list.shape[0] - 1);
  Buffer offset_buffer;
  auto* offsets = offset_buffer.get<int32_t>(context, Index{groups} + 1);
  read(context, offset_list, DType::kInt32, offsets);
  if (!context.ok()) return;

  const Index pitch = x.row(0).size();
  const Index tile_rows = context.tile_bytes / Index{sizeof(double)} / pitch;
  Index longest_small = 0;
  for (Offset group = 0; group < groups; ++group) {
    const Index rows = offsets[group + 1] - offsets[group];
    if (rows * kFewestTogether <= tile_rows) longest_small = std::max(longest_small, rows);
  }
  const bool trims = outside.on(0) == Boundary::kMissing && !statistic.weights && !statistic.footprint;
  Statistic trimmed_statistic = statistic;
  const AxisWindows trimmed = trims ? within_reach(windows, longest_small, trimmed_statistic) : windows;
  const Index before = std::max<Index>(trimmed.before, 0);
  const Index after = std::max<Index>(trimmed.span() - 1 - trimmed.before, 0);
  const Index gap = is_fill(outside.on(0)) ? std::max(before, after) : before + after;
  // Groups are laid out in float64, which would round such integers.
  const bool has_huge_fill = std::abs(outside.fill.get<double>()) * static_cast<double>(windows.size) >= 0x1p53;
  const DType cells = is_integer(x.dtype) && has_huge_fill ? DType::kInt64 : x.dtype;
  const Index small = needs_exact(statistic, cells, out.dtype, windows.size) ? 0 : tile_rows / kFewestTogether - gap;

  GroupRoller roller(context, x, outside, statistic, out);
  for (Offset first = 0, end = 0; first < groups && context.ok(); first = end) {
    for (Index room = tile_rows - before; end < groups; ++end) {
      const Index rows = offsets[end + 1] - offsets[end];
      room -= rows + gap;
      if (rows > small || room < 0) break;
    }
    if (end > first) {
      roller.roll_together({offsets + first, end - first, static_cast<Offset>(pitch), static_cast<Offset>(before),
                            static_cast<Offset>(after), static_cast<Offset>(gap)},
                           trimmed, trimmed_statistic);
    } else {
      end = first + 1;
      roller.roll_alone(offsets[first], offsets[end] - offsets[first], windows);
    }
  }
}

}  // namespace

void rolling_groups(Context& context, const Array& x, const Array& offsets, const std::optional<Array>& places,
                    const AxisWindows& windows, const Outside& outside, const Statistic& statistic, const Array& out) {
  assert(x.shape == out.shape && windows.step == 1);
  if (out.size() == 0) return;
  if (!places) return roll_sorted(context, x, offsets, windows, outside, statistic, out);
  SortedRows rows(context, x);
  SortedRows results(context, out);
  rows.move(Toward::kSorted, x, *places);
  roll_sorted(context, rows.array(), offsets, windows, outside, statistic, results.array());
  results.move(Toward::kOriginal, out, *places);
}

}  // namespace ndwindow
