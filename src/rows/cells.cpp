#include "rows/cells.hpp"

#include <cassert>

#include "array/io.hpp"

namespace ndwindow {
namespace {

constexpr Offset kVectorBytes = sizeof(simd::U8);
/// Stores run on beyond the last cell, into cells that are yet to be written or into the buffer's slack.
constexpr Offset kVectorsAtOnce = 4;
static_assert(kVectorsAtOnce * kVectorBytes <= Buffer::kSlack);
/// A kernel has up to this many tiles in use, and they share the cache.
constexpr Index kTilesAtOnce = 4;
/// While rows are asked for in order, each fetch is this many times as long as the last.
constexpr Index kReadAheadGrowth = 8;

Index cells_in_tile(const Context& context, Offset width) {
  return std::max<Index>(context.tile_bytes / kTilesAtOnce / width, 1);
}

}  // namespace

simd::U8 copies_of(const Scalar& value) {
  const Offset last_byte = width_of(value.dtype) - 1;  // widths are powers of two
  std::byte copies[kVectorBytes];
  for (Offset i = 0; i < kVectorBytes; ++i) copies[i] = value.bytes[i & last_byte];
  return simd::load_as<simd::U8>(copies);
}

CellWriter::CellWriter(Context& context, const Array& out)
    : context_(context),
      out_(out),
      width_(out.width()),
      capacity_(static_cast<Offset>(cells_in_tile(context, width_))),
      tile_(buffer_.get(context, Index{capacity_} * width_)) {
  out_.shape = Dims(1, out.size());
  out_.strides = Dims(1, out.rank() == 1 ? out.strides[0] : 1);
}

CellWriter::~CellWriter() {
  flush();
  if (written_ < out_.shape[0]) context_.fail(Status::kBadValue);
}

void CellWriter::flush() {
  if (written_ + held_ > out_.shape[0]) context_.fail(Status::kTooLarge);
  write(context_, out_.rows(written_, held_), out_.dtype, tile_);
  written_ += held_;
  held_ = 0;
}

inline Offset CellWriter::claim(Index& count, std::byte** to) {
  if (held_ == capacity_) flush();
  const auto some = static_cast<Offset>(std::min<Index>(count, capacity_ - held_));
  *to = tile_ + held_ * width_;
  held_ += some;
  count -= some;
  return some * width_;
}

void CellWriter::append(const std::byte* cells, Index count) {
  for (std::byte* to = nullptr; count > 0 && context_.ok();) {
    const Offset bytes = claim(count, &to);
    std::memcpy(to, cells, bytes);
    cells += bytes;
  }
}

void CellWriter::repeat(simd::U8 copies, Index count) {
  for (std::byte* to = nullptr; count > 0 && context_.ok();) {
    const Offset bytes = claim(count, &to);
    for (const std::byte* end = to + bytes; to < end; to += kVectorsAtOnce * kVectorBytes) {
      simd::unroll<kVectorsAtOnce>([&](Offset k) { simd::store(to + k * kVectorBytes, copies); });
    }
  }
}

void CellWriter::count_from(int32_t first, int32_t step, Index count) {
  assert(out_.dtype == DType::kInt32);
  // Unsigned, because the lanes beyond the last cell may wrap round.
  using Lanes = simd::Vec<uint32_t>;
  const auto steps = simd::splat<uint32_t>(step);
  const Lanes stride = steps * simd::kLanes<uint32_t>;
  const Index total = count;
  for (std::byte* to = nullptr; count > 0 && context_.ok();) {
    Lanes next = simd::splat<uint32_t>(first) + (Lanes{0, 1, 2, 3} + static_cast<uint32_t>(total - count)) * steps;
    const Offset bytes = claim(count, &to);
    for (const std::byte* end = to + bytes; to < end; to += kVectorsAtOnce * kVectorBytes) {
      simd::unroll<kVectorsAtOnce>([&](Offset k) {
        simd::store(to + k * kVectorBytes, next);
        next += stride;
      });
    }
  }
}

MaskWriter::MaskWriter(Context& context, const Array& out)
    : cells_(context, out), ones_(copies_of(Scalar::of<uint8_t>(1).as(out.dtype))) {}

void MaskWriter::append(Index before, Index inside, Index after) {
  cells_.repeat(simd::U8{}, before);
  cells_.repeat(ones_, inside);
  cells_.repeat(simd::U8{}, after);
}

RowWriter::RowWriter(Context& context, const Array& values, const Frame& frame, const Array& out)
    : context_(context),
      values_(values),
      frame_(frame),
      dtype_(out.dtype),
      overflow_(out.overflow),
      fill_(copies_of(frame.fill.as(dtype_))),
      width_(out.width()),
      block_capacity_(cells_in_tile(context, width_)),
      marks_(mark_buffer_.get(context, frame.extra() * width_)),
      block_(block_buffer_.get(context, block_capacity_ * width_)),
      cells_(context, out) {
  assert(values.rank() == 1 && frame.prefix <= frame.extra());
  read(context, frame.marks, out.dtype, marks_);
}

void RowWriter::append(Range entries, Range cells) {
  if (!context_.ok()) return;
  const Index prefix = frame_.prefix;
  const Index suffix_start = prefix + entries.length();
  if (cells.start < prefix) cells_.append(marks_ + cells.start * width_, std::min(cells.stop, prefix) - cells.start);
  const Index shift = entries.start - prefix;
  append_entries({std::max(cells.start, prefix) + shift, std::min(cells.stop, suffix_start) + shift});
  const Index rest = std::max(cells.start, suffix_start);
  if (rest < cells.stop) cells_.append(marks_ + (rest - entries.length()) * width_, cells.stop - rest);
}

void RowWriter::append_entries(Range entries) {
  while (!entries.empty() && context_.ok()) {
    if (entries.start < fetched_.start || entries.stop > fetched_.stop) fetch(entries);
    const Index count = std::min(entries.stop, fetched_.stop) - entries.start;
    cells_.append(block_ + (entries.start - fetched_.start) * width_, count);
    entries.start += count;
  }
}

void RowWriter::fetch(Range entries) {
  const bool follows = entries.start >= fetched_.start && entries.start <= fetched_.stop + fetched_.length();
  const Index ahead = follows ? kReadAheadGrowth * fetched_.length() : 0;
  const Index wanted = fetched_.empty() ? block_capacity_ : std::max(entries.length(), ahead);
  fetched_ = {entries.start, std::min(entries.start + std::min(wanted, block_capacity_), values_.shape[0])};
  read(context_, values_.rows(fetched_.start, fetched_.length()), dtype_, block_, overflow_);
  // Values that were only read ahead need not fit.
  if (fetched_.stop > entries.stop && context_.retract_refusal()) {
    fetched_ = entries;
    read(context_, values_.rows(entries.start, entries.length()), dtype_, block_, overflow_);
  }
}

}  // namespace ndwindow
