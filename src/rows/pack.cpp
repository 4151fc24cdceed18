#include "rows/pack.hpp"

#include <algorithm>

#include "array/list.hpp"

namespace ndwindow {
namespace {

/// The entries of a row that truncation leaves.
Range kept(Range entries, const Truncation& truncation) {
  const Index count = std::min(entries.length(), truncation.most_entries);
  const Index first = truncation.at_start ? entries.stop - count : entries.start;
  return {first, first + count};
}

/// Hands out sequences to pieces that come from the longest down.
///
/// A sequence that has room for one piece has room for all later ones, until it is used. So those with room form a
/// stack with the fullest on top, and the others wait in a heap for pieces that are short enough.
class Sequences {
 public:
  Sequences(Context& context, Index most, uint32_t length)
      : length_(length),
        roomy_(roomy_buffer_.get<Sequence>(context, most)),
        waiting_(waiting_buffer_.get<Sequence>(context, most)) {}

  uint32_t size() const { return size_; }

  /// Gives the number of the sequence that takes a piece of this many cells.
  uint32_t place(uint32_t cells) {
    const Sequence needed = Sequence{cells} << kRoomShift;
    while (waiting_count_ > 0 && waiting_[0] >= needed) {
      roomy_[roomy_count_++] = waiting_[0];
      std::pop_heap(waiting_, waiting_ + waiting_count_--);
    }
    const Sequence chosen = roomy_count_ > 0 ? roomy_[--roomy_count_] : Sequence{length_} << kRoomShift | size_++;
    waiting_[waiting_count_++] = chosen - needed;
    std::push_heap(waiting_, waiting_ + waiting_count_);
    return static_cast<uint32_t>(chosen);
  }

 private:
  /// Its free cells in the high half and its number in the low half, so that the least is the best fit.
  using Sequence = uint64_t;
  static constexpr int kRoomShift = 32;

  uint32_t length_;
  uint32_t size_ = 0;
  Buffer roomy_buffer_;
  Buffer waiting_buffer_;
  Sequence* roomy_;
  Sequence* waiting_;
  Offset roomy_count_ = 0;
  Offset waiting_count_ = 0;
};

/// Fills one sequence after another.
class Packer {
 public:
  Packer(Context& context, const Array& values, const Frame& frame, const PackedRows& out)
      : context_(context),
        length_(out.values.shape[1]),
        room_(length_),
        values_(context, values, frame, out.values),
        rows_(context, out.rows),
        positions_(context, out.positions) {
    if (out.indices) indices_.emplace(context, *out.indices);
  }

  Index room() const { return room_; }

  /// Appends some cells of a framed row, as one piece for each sequence that they reach.
  [[gnu::noinline]] void append(int32_t row, Range entries, Range cells) {
    values_.append(entries, cells);
    rows_.count_from(row, 0, cells.length());
    if (indices_) indices_->count_from(static_cast<int32_t>(cells.start), 1, cells.length());
    for (Index left = cells.length(); left > 0 && context_.ok();) {
      const Index piece = std::min(left, room_);
      positions_.count_from(0, 1, piece);
      left -= piece;
      room_ = piece == room_ ? length_ : room_ - piece;
    }
  }

  /// Pads the current sequence, if it has been begun.
  [[gnu::noinline]] void close() {
    const Index padding = room_ % length_;
    values_.pad(padding);
    rows_.count_from(-1, 0, padding);
    positions_.count_from(0, 0, padding);
    if (indices_) indices_->count_from(-1, 0, padding);
    room_ = length_;
  }

 private:
  Context& context_;
  Index length_;
  Index room_;
  RowWriter values_;
  CellWriter rows_;
  CellWriter positions_;
  std::optional<CellWriter> indices_;
};

}  // namespace

Index plan_packing(Context& context, const Ragged& ragged, const Truncation& truncation, Index extra, Index length,
                   const std::optional<Array>& rests) {
  const RowList list(context, ragged);
  const int32_t count = list.size();
  const auto cells_of = [&](int32_t row) { return kept(list[row], truncation).length() + extra; };
  if (!rests) {
    Index cells = 0;
    for (int32_t row = 0; row < count; ++row) cells += cells_of(row);
    return (cells + length - 1) / length;
  }
  Buffer buffers[2];
  auto* pieces = buffers[0].get<Keyed>(context, count);
  auto* spare = buffers[1].get<Keyed>(context, count);
  Sequences sequences(context, count, static_cast<uint32_t>(length));
  if (!context.ok()) return 0;
  Index whole = 0;
  for (int32_t row = 0; row < count; ++row) {
    const Index cells = cells_of(row);
    whole += cells / length;
    pieces[row] = {static_cast<uint32_t>(length - cells % length), row};
  }
  sort_by_key(pieces, spare, count);
  for (int32_t i = 0; i < count; ++i) {
    const auto rest = static_cast<uint32_t>(length - pieces[i].key);
    pieces[i].key = rest == 0 ? 0 : sequences.place(rest);
  }
  sort_by_key(pieces, spare, count);
  write_rows(context, pieces, *rests);
  return whole + sequences.size();
}

void pack_rows(Context& context, const Ragged& ragged, const Truncation& truncation, const Frame& frame,
               const std::optional<Array>& rests, const PackedRows& out) {
  const RowList list(context, ragged);
  const Index length = out.values.shape[1];
  Packer packer(context, ragged.values, frame, out);
  for (int32_t row = 0; row < list.size(); ++row) {
    const Range entries = kept(list[row], truncation);
    const Index cells = entries.length() + frame.extra();
    packer.append(row, entries, {0, rests ? cells - cells % length : cells});
  }
  if (rests) {
    ListReader<Index> order(context, *rests);
    for (int32_t i = 0; i < list.size(); ++i) {
      const auto row = static_cast<int32_t>(order[i]);
      const Range entries = kept(list[row], truncation);
      const Index cells = entries.length() + frame.extra();
      // The plan began a sequence only for a rest that no earlier one had room for.
      if (cells % length > packer.room()) packer.close();
      packer.append(row, entries, {cells - cells % length, cells});
    }
  }
  packer.close();
}

}  // namespace ndwindow
