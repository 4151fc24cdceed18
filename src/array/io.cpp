#include "array/io.hpp"

#include <cassert>
#include <cmath>

namespace ndwindow {
namespace {

/// The most run offsets handed to a Storage at once.
constexpr Offset kRunBatch = 256;
/// The staging buffer holds at most this many tiles' worth of bytes.
constexpr Index kStagingTiles = 4;

enum class Direction : uint8_t { kRead, kWrite };

/// Steps through the byte offsets of both sides of some axes, in row-major order.
class RunWalk {
 public:
  RunWalk(const CopyAxes& axes, Index to, Index from) : axes_(axes), index_(axes.size(), 0), to_(to), from_(from) {}

  /// Lists up to kRunBatch more offsets, and gives their number: 0 at the end.
  Offset next(Index* to_offsets, Index* from_offsets) {
    Offset count = 0;
    while (!done_ && count < kRunBatch) {
      if (axes_.size() > 0) count = step_within_row(to_offsets, from_offsets, count);
      to_offsets[count] = to_;
      from_offsets[count++] = from_;
      int axis = axes_.size() - 1;
      for (; axis >= 0 && ++index_[axis] == axes_[axis].extent; --axis) {
        index_[axis] = 0;
        to_ -= (axes_[axis].extent - 1) * axes_[axis].to;
        from_ -= (axes_[axis].extent - 1) * axes_[axis].from;
      }
      done_ = axis < 0;
      if (done_) break;
      to_ += axes_[axis].to;
      from_ += axes_[axis].from;
    }
    return count;
  }

 private:
  /// Lists offsets along the last axis, up to but without the last of the row or of the batch. Gives the new count.
  Offset step_within_row(Index* to_offsets, Index* from_offsets, Offset count) {
    const CopyAxis axis = axes_[axes_.size() - 1];
    const auto steps = static_cast<Offset>(std::min<Index>(axis.extent - index_.back(), kRunBatch - count) - 1);
    Index to = to_;
    Index from = from_;
    for (const Offset end = count + steps; count < end; ++count, to += axis.to, from += axis.from) {
      to_offsets[count] = to;
      from_offsets[count] = from;
    }
    index_.back() += steps;
    to_ = to;
    from_ = from;
    return count;
  }

  const CopyAxes& axes_;
  Dims index_;
  Index to_;
  Index from_;
  bool done_ = false;
};

/// One box on its way between a Storage and memory. In its axes `to` is the storage and `from` the memory, whichever
/// way the bytes go; they are fused, and no storage stride is negative.
class Transfer {
 public:
  Transfer(Context& context, Storage& storage, Offset width, Direction direction)
      : context_(context), storage_(storage), width_(width), reading_(direction == Direction::kRead) {}

  void run(const CopyAxes& axes, Index offset, std::byte* memory) {
    if (std::byte* lent = storage_.lend()) return exchange(axes, lent + offset, memory);

    // The innermost axes, with their overlaps and small gaps, make one run. The others list the runs.
    CopyAxes outer = axes;
    Index run = width_;
    bool has_gaps = false;
    bool is_direct = true;  // whether the runs, evenly spaced, are the memory's own layout
    // Asking what gap is allowed may call the host, so it is left until there is one.
    while (outer.size() > 0 && (outer.back().to <= run || outer.back().to <= run + allowed_gap(run))) {
      // Long runs that lie apart in memory are better moved straight there than fetched as one and moved again.
      if (is_direct && run >= kDirectRunBytes && outer.back().to >= run && outer.back().from != run) break;
      const CopyAxis axis = outer.pop();
      has_gaps |= axis.to != run;
      is_direct &= axis.to == run && axis.from == run;
      run += (axis.extent - 1) * axis.to;
    }
    CopyAxes staged = axes;
    Index bytes = run;
    const Index pitch = outer.size() > 0 ? outer.back().from : run;
    for (int axis = outer.size() - 1; axis >= 0; --axis) {
      is_direct &= outer[axis].from == bytes / run * pitch;
      staged[axis].to = bytes;
      bytes *= outer[axis].extent;
    }
    if (is_direct) return move_runs(outer, offset, run, pitch, memory, reading_);
    if (bytes > kStagingTiles * context_.tile_bytes) return run_halves(axes, offset, memory);
    // Runs with gaps that interleave would each put back stale bytes over the other's elements.
    if (!reading_ && has_gaps && runs_interleave(outer, run)) return run_halves(axes, offset, memory);

    std::byte* staging = context_.staging.get(context_, bytes);
    if (reading_ || has_gaps) move_runs(outer, offset, run, run, staging, true);
    if (!context_.ok()) return;
    exchange(staged, staging, memory);
    if (!reading_) move_runs(outer, offset, run, run, staging, false);
  }

 private:
  Index allowed_gap(Index run) const { return reading_ || storage_.is_exclusive() ? cheap_gap(run) : 0; }

  static bool runs_interleave(const CopyAxes& outer, Index span) {
    for (int axis = outer.size() - 1; axis >= 0; --axis) {
      if (outer[axis].to < span) return true;
      span += (outer[axis].extent - 1) * outer[axis].to;
    }
    return false;
  }

  void run_halves(const CopyAxes& axes, Index offset, std::byte* memory) {
    CopyAxes half = axes;
    const Index first = half[0].extent /= 2;
    run(fuse(half), offset, memory);
    half[0].extent = axes[0].extent - first;
    run(fuse(half), offset + first * axes[0].to, memory + first * axes[0].from);
  }

  /// Copies between memory and bytes that are laid out as the storage side of `axes`.
  void exchange(const CopyAxes& axes, std::byte* stored, std::byte* memory) const {
    if (!reading_) return copy_block(stored, memory, axes, width_);
    CopyAxes swapped = axes;
    for (CopyAxis& axis : swapped) std::swap(axis.to, axis.from);
    copy_block(memory, stored, swapped, width_);
  }

  /// In memory the runs follow one another `pitch` bytes apart.
  void move_runs(const CopyAxes& outer, Index offset, Index bytes, Index pitch, std::byte* memory, bool reading) {
    Index offsets[kRunBatch];
    Index unused[kRunBatch];
    RunWalk walk(outer, offset, 0);
    for (Index done = 0, count = 0; context_.ok() && (count = walk.next(offsets, unused)) > 0; done += count) {
      const Runs runs{offsets, static_cast<Offset>(count), bytes, pitch};
      std::byte* first = memory + done * pitch;
      if (!(reading ? storage_.read(runs, first) : storage_.write(runs, first))) context_.fail(Status::kStorageFailed);
    }
  }

  Context& context_;
  Storage& storage_;
  Offset width_;
  bool reading_;
};

void transfer(Context& context, const Array& array, std::byte* memory, const Dims& memory_strides,
              Direction direction) {
  assert(array.strides.size() == array.rank() && memory_strides.size() == array.rank());
  if (!context.ok()) return;
  const Offset width = array.width();
  Index offset = array.offset * width;
  CopyAxes axes;
  for (int a = 0; a < array.rank(); ++a) {
    if (array.shape[a] == 0) return;
    if (array.shape[a] == 1) continue;
    CopyAxis axis{array.shape[a], array.strides[a] * width, memory_strides[a]};
    if (axis.to < 0) {
      offset += (axis.extent - 1) * axis.to;
      memory += (axis.extent - 1) * axis.from;
      axis = {axis.extent, -axis.to, -axis.from};
    }
    axes.push(axis);
  }
  Transfer(context, *array.storage, width, direction).run(fuse(axes), offset, memory);
}

void write_unconverted(Context& context, const Array& to, const void* tile) {
  write_strided(context, to, static_cast<const std::byte*>(tile), dense_strides(to.shape, to.width()));
}

/// The tile in the dtype of `to`, or null after a failure. `skips_nan` is as for `check_fit`.
std::byte* converted_for(Context& context, const Array& to, DType as, const void* tile, bool skips_nan) {
  const Index count = to.size();
  check_fit(context, as, tile, static_cast<Offset>(count), to.dtype, to.overflow, skips_nan);
  std::byte* converted = context.unconverted.get(context, count * to.width());
  if (converted != nullptr) convert(as, tile, to.dtype, converted, static_cast<Offset>(count));
  return converted;
}

template <class T>
void replace_nan(const T* values, Offset count, const Scalar& empty, std::byte* converted) {
  const Offset width = width_of(empty.dtype);
  for (Offset i = 0; i < count; ++i) {
    if (!std::isnan(values[i])) continue;
    for (Offset byte = 0; byte < width; ++byte) converted[i * width + byte] = empty.bytes[byte];
  }
}

}  // namespace

std::byte* lent_exactly(const Array& array, DType as) {
  std::byte* lent = array.dtype == as ? array.storage->lend() : nullptr;
  if (lent == nullptr || reinterpret_cast<uintptr_t>(lent) % width_of(part_of(as)) != 0) return nullptr;
  Index stride = 1;
  for (int axis = array.rank() - 1; axis >= 0; stride *= array.shape[axis--]) {
    if (array.shape[axis] == 0 || (array.shape[axis] > 1 && array.strides[axis] != stride)) return nullptr;
  }
  return lent + array.offset * array.width();
}

const std::byte* lent_with_slack(const Array& from, DType as) {
  const std::byte* lent = lent_exactly(from, as);
  return lent != nullptr && from.storage->has_slack() ? lent : nullptr;
}

const std::byte* borrow(Context& context, const Array& from, DType as, Buffer& buffer) {
  const std::byte* values = lent_with_slack(from, as);
  if (values == nullptr) {
    std::byte* tile = buffer.get(context, from.size() * width_of(as));
    read(context, from, as, tile);
    values = tile;
  }
  return context.ok() ? values : nullptr;
}

void read_strided(Context& context, const Array& from, std::byte* to, const Dims& to_strides) {
  transfer(context, from, to, to_strides, Direction::kRead);
}

void write_strided(Context& context, const Array& to, const std::byte* from, const Dims& from_strides) {
  transfer(context, to, const_cast<std::byte*>(from), from_strides, Direction::kWrite);  // a write only reads it
}

void read(Context& context, const Array& from, DType as, void* tile, Overflow overflow) {
  const Dims strides = dense_strides(from.shape, from.width());
  if (as == from.dtype) return read_strided(context, from, static_cast<std::byte*>(tile), strides);
  const Index count = from.size();
  std::byte* raw = lent_exactly(from, from.dtype);
  if (raw == nullptr) {
    raw = context.unconverted.get(context, count * from.width());
    read_strided(context, from, raw, strides);
  }
  convert_checked(context, from.dtype, raw, as, tile, static_cast<Offset>(count), overflow);
}

void write(Context& context, const Array& to, DType as, const void* tile) {
  if (as == to.dtype) return write_unconverted(context, to, tile);
  std::byte* lent = lent_exactly(to, to.dtype);
  if (lent == nullptr) return write_unconverted(context, to, converted_for(context, to, as, tile, false));
  convert_checked(context, as, tile, to.dtype, lent, static_cast<Offset>(to.size()), to.overflow);
}

void write_results(Context& context, const Array& to, DType as, const void* tile, const std::optional<Scalar>& empty) {
  if (!context.ok()) return;
  const auto count = static_cast<Offset>(to.size());
  const bool nan_matters = empty.has_value() || is_integer(to.dtype);
  if (!nan_matters || !has_nan(as, tile, count)) return write(context, to, as, tile);
  if (!empty) return context.fail(Status::kNanInInteger);
  std::byte* converted = converted_for(context, to, as, tile, true);
  if (converted == nullptr) return;
  if (as == DType::kFloat32) {
    replace_nan(static_cast<const float*>(tile), count, empty->as(to.dtype), converted);
  } else {
    replace_nan(static_cast<const double*>(tile), count, empty->as(to.dtype), converted);
  }
  write_unconverted(context, to, converted);
}

TileWriter::TileWriter(Context& context, const Array& to, Buffer& buffer)
    : values(lent_exactly(to, to.dtype)), context_(context), to_(to), is_lent_(values != nullptr) {
  if (!is_lent_) values = buffer.get(context, to.size() * to.width());
}

TileWriter::~TileWriter() {
  if (!is_lent_) write_unconverted(context_, to_, values);
}

void send_runs(Context& context, Storage& from, Index from_offset, Storage& to, Index to_offset, const CopyAxes& axes,
               Index bytes) {
  Index to_offsets[kRunBatch];
  Index from_offsets[kRunBatch];
  RunWalk walk(axes, to_offset, from_offset);
  while (const Offset count = context.ok() ? walk.next(to_offsets, from_offsets) : 0) {
    if (!from.send({from_offsets, count, bytes}, to, to_offsets)) context.fail(Status::kStorageFailed);
  }
}

}  // namespace ndwindow
