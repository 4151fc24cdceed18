#include "rolling/grouped/sorted_rows.hpp"

#include "array/io.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// A block of rows in their original order, each of `words` words.
struct Block {
  std::byte* rows;
  const uint32_t* places;
  Offset count;
  Offset words;
};

/// Places beyond `last` come only from labels that another thread has changed.
template <class Word>
[[gnu::noinline]] void move_block(Toward direction, Block block, std::byte* sorted, uint32_t last) {
  auto* row = reinterpret_cast<Word*>(block.rows);
  auto* all = reinterpret_cast<Word*>(sorted);
  const uint32_t* const end = block.places + block.count;
  if (block.words == 1 && direction == Toward::kSorted) {
    for (const uint32_t* place = block.places; place != end; ++place) all[std::min(*place, last)] = *row++;
  } else if (block.words == 1) {
    for (const uint32_t* place = block.places; place != end; ++place) *row++ = all[std::min(*place, last)];
  } else {
    for (const uint32_t* place = block.places; place != end; ++place, row += block.words) {
      Word* from = row;
      Word* to = all + std::min(*place, last) * block.words;
      if (direction == Toward::kOriginal) std::swap(from, to);
      for (Offset word = 0; word < block.words; ++word) to[word] = from[word];
    }
  }
}

}  // namespace

SortedRows::SortedRows(Context& context, const Array& like)
    : context_(context),
      storage_(buffer_.get(context, like.size() * like.width())),
      array_(Array::dense(storage_, like.dtype, like.shape)) {
  array_.overflow = like.overflow;
}

void SortedRows::move(Toward direction, const Array& original, const Array& places) {
  if (original.size() == 0) return;
  const Index rows = original.shape[0];
  const auto row_bytes = static_cast<Offset>(original.size() / rows * original.width());
  const Offset word = row_bytes % 8 == 0 ? 8 : row_bytes % 4 == 0 ? 4 : 1;
  const auto move_words = word == 8 ? move_block<uint64_t> : word == 4 ? move_block<uint32_t> : move_block<uint8_t>;
  const Index most = std::min(ceil_div(context_.tile_bytes, row_bytes), rows);
  Buffer row_buffer;
  Buffer place_buffer;
  std::byte* block = row_buffer.get(context_, most * row_bytes);
  auto* block_places = place_buffer.get<uint32_t>(context_, most);
  for (Index first = 0; first < rows && context_.ok(); first += most) {
    const Array part = original.rows(first, std::min(most, rows - first));
    read(context_, places.rows(first, part.shape[0]), DType::kInt32, block_places);
    if (direction == Toward::kSorted) read(context_, part, part.dtype, block);
    if (!context_.ok()) return;
    move_words(direction, {block, block_places, static_cast<Offset>(part.shape[0]), row_bytes / word}, bytes(),
               static_cast<uint32_t>(rows - 1));
    if (direction == Toward::kOriginal) write(context_, part, part.dtype, block);
  }
}

void reorder_rows(Context& context, const Array& from, const Array& places, Toward direction, const Array& to) {
  SortedRows sorted(context, from);
  if (direction == Toward::kOriginal) read(context, from, from.dtype, sorted.bytes());
  sorted.move(direction, direction == Toward::kSorted ? from : to, places);
  if (direction == Toward::kSorted) write(context, to, to.dtype, sorted.bytes());
}

}  // namespace ndwindow
