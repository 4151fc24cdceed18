#include "rows/ragged_windows.hpp"

#include <cassert>

#include "array/list.hpp"
#include "window/box.hpp"

namespace ndwindow {
namespace {

/// Calls `visit(row, entries, windows)` for each row that has windows.
template <class Visit>
void for_each_row(Context& context, const Ragged& ragged, const WindowSpec& spec, Visit visit) {
  ListReader<Index> offsets(context, ragged.offsets);
  Index start = 0;
  for (Index i = 0; i < offsets.size() && context.ok(); ++i) {
    const Index stop = offsets[i];
    if (stop < start || stop > ragged.values.shape[0]) return context.fail(Status::kBadValue, i);
    if (i > 0) {
      const AxisWindows windows = place_windows(context, spec, stop - start);
      if (windows.count > 0) visit(i - 1, Range{start, stop}, windows);
    }
    start = stop;
  }
}

/// Cuts windows into a tile that is written when it is full. Short rows are fetched many at a time.
class WindowCutter {
 public:
  WindowCutter(Context& context, const Array& values, const Outside& outside, const Array& out)
      : context_(context),
        values_(values),
        outside_(outside),
        out_(out),
        window_bytes_(out.row(0).size() * out.width()),
        capacity_(std::max<Index>(context.tile_bytes / window_bytes_, 1)),
        block_rows_(context.tile_bytes / (values.row(0).size() * out.width())),
        tile_(tile_buffer_.get(context, capacity_ * window_bytes_)),
        block_(block_buffer_.get(context, context.tile_bytes)),
        block_storage_(block_),
        block_array_(Array::dense(block_storage_, out.dtype, values.shape)) {}

  void cut(Range entries, const AxisWindows& windows) {
    const Array row = row_of(entries);
    const Range interior = windows.interior(entries.length());
    for (Index window = 0; window < windows.count && context_.ok();) {
      std::byte* to = tile_ + held_ * window_bytes_;
      AxisWindows some = windows;
      some.count = 1;
      if (window >= interior.start && window < interior.stop) {
        some.before = -windows.start(window);
        some.count = std::min(interior.stop - window, capacity_ - held_);
        read(context_, window_view(row, 0, some), out_.dtype, to, out_.overflow);
      } else {
        Box box = box_at(Dims(row.rank(), 0), row.shape);
        box[0] = {windows.start(window), windows.size, windows.dilation};
        read_box(context_, row, box, outside_, out_.dtype, to, out_.overflow);
      }
      window += some.count;
      held_ += some.count;
      if (held_ == capacity_) flush();
    }
  }

  /// Writes the last windows. `out` must then be full.
  void finish(Index last_offset) {
    flush();
    if (written_ < out_.shape[0]) context_.fail(Status::kBadValue, last_offset);
  }

 private:
  void flush() {
    if (written_ + held_ > out_.shape[0]) context_.fail(Status::kTooLarge);
    write(context_, out_.rows(written_, held_), out_.dtype, tile_);
    written_ += held_;
    held_ = 0;
  }

  Array row_of(Range entries) {
    const auto is_short = [&] { return block_rows_ > 0 && entries.length() <= block_rows_ / 4; };
    if (is_short() && entries.stop > fetched_.stop && context_.ok()) {
      fetched_ = {entries.start, std::min(entries.start + block_rows_, values_.shape[0])};
      read(context_, values_.rows(fetched_.start, fetched_.length()), out_.dtype, block_, out_.overflow);
      // No window may hold the value that does not fit, so from here on each window is converted by itself.
      if (context_.retract_refusal()) block_rows_ = 0;
    }
    if (!is_short()) return values_.rows(entries.start, entries.length());
    return block_array_.rows(entries.start - fetched_.start, entries.length());
  }

  Context& context_;
  const Array& values_;
  const Outside& outside_;
  const Array& out_;
  Index window_bytes_;
  Index capacity_;
  Index block_rows_;
  Buffer tile_buffer_;
  Buffer block_buffer_;
  std::byte* tile_;
  std::byte* block_;
  MemoryStorage block_storage_;
  Array block_array_;
  Range fetched_;
  Index written_ = 0;
  Index held_ = 0;
};

void cut_framed(Context& context, const Ragged& ragged, const WindowSpec& spec, const Frame& frame, const Array& out) {
  RowWriter writer(context, ragged.values, frame, out);
  for_each_row(context, ragged, spec, [&](Index /*row*/, Range entries, const AxisWindows& windows) {
    assert(windows.before == 0 && windows.dilation == 1);
    for (Index window = 0; window < windows.count && context.ok(); ++window) {
      const Index first = entries.start + windows.start(window);
      const Index inside = std::min(windows.size, entries.stop - first);
      writer.append({first, first + inside}, {0, inside + frame.extra()});
      writer.pad(windows.size - inside);
    }
  });
}

/// `extra` cells of a frame join those that lie inside.
void describe_windows(Context& context, const Ragged& ragged, const WindowSpec& spec, Index extra,
                      const RaggedWindows& out) {
  ListWriter<int32_t> rows(context, out.rows);
  ListWriter<int32_t> starts(context, out.starts);
  ListWriter<int32_t> lengths(context, out.lengths);
  MaskWriter mask(context, out.mask ? *out.mask : out.rows.rows(0, 0));
  for_each_row(context, ragged, spec, [&](Index row, Range entries, const AxisWindows& windows) {
    rows.push_spaced(row, 0, windows.count);
    starts.push_spaced(windows.start(0), windows.step, windows.count);
    const Range interior = windows.interior(entries.length());
    for (Index window = 0; window < windows.count;) {
      const bool is_interior = window >= interior.start && window < interior.stop;
      const Index alike = is_interior ? interior.length() : 1;
      const Range inside = is_interior ? Range{0, windows.size} : windows.cells_inside(window, entries.length());
      lengths.push_spaced(inside.length() + extra, 0, alike);
      if (out.mask) mask.append(inside.start, (inside.length() + extra) * alike, windows.size - inside.stop);
      window += alike;
    }
  });
  if (rows.size() < out.rows.size()) context.fail(Status::kBadValue, ragged.offsets.size() - 1);
}

}  // namespace

Index count_ragged_windows(Context& context, const Ragged& ragged, const WindowSpec& spec, Boundary boundary) {
  Index total = 0;
  for_each_row(context, ragged, spec, [&](Index /*row*/, Range entries, const AxisWindows& windows) {
    if (std::max(windows.before, windows.start(windows.count - 1)) > INT32_MAX) context.fail(Status::kTooLarge);
    if (entries.empty() && boundary != Boundary::kConstant) context.fail(Status::kEmptyAxis);
    total = std::min(total + windows.count, kMaxIndex);
  });
  return total;
}

void ragged_windows(Context& context, const Ragged& ragged, const WindowSpec& spec, const Outside& outside,
                    const std::optional<Frame>& frame, const RaggedWindows& out) {
  const Index extra = frame ? frame->extra() : 0;
  assert(out.windows.rank() == ragged.values.rank() + 1 && out.windows.shape[1] == spec.size + extra);
  assert(out.rows.size() == out.windows.shape[0] && out.starts.shape == out.rows.shape &&
         out.lengths.shape == out.rows.shape);
  if (frame) {
    cut_framed(context, ragged, spec, *frame, out.windows);
  } else if (out.windows.size() > 0) {
    WindowCutter cutter(context, ragged.values, outside, out.windows);
    for_each_row(context, ragged, spec,
                 [&](Index /*row*/, Range entries, const AxisWindows& windows) { cutter.cut(entries, windows); });
    cutter.finish(ragged.offsets.size() - 1);
  }
  describe_windows(context, ragged, spec, extra, out);
}

}  // namespace ndwindow
