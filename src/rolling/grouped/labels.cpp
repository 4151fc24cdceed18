#include "rolling/grouped/labels.hpp"

#include "array/list.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

constexpr Offset kLanes = simd::kLanes<int32_t>;
/// A table may have this many entries for each row, and kSmallTable more.
constexpr Index kEntriesPerRow = 4;
constexpr Index kSmallTable = 256;

/// The labels as int32, a block at a time. A block follows the label before it, and its last label is repeated to fill
/// a vector.
class LabelBlocks {
 public:
  LabelBlocks(Context& context, const Array& labels) : context_(context), labels_(labels) {}

  /// After the last block it gives false, and starts again.
  [[gnu::noinline]] bool next() {
    const int32_t before = count > 0 ? block[count - 1] : 0;
    first += count;
    count = static_cast<Offset>(std::min(labels_.shape[0] - first, ceil_div(context_.tile_bytes, 16)));
    auto* room = buffer_.get<int32_t>(context_, Index{count} + kLanes);
    if (room == nullptr || count == 0) {
      first = count = 0;
      return false;
    }
    block = room + kLanes;
    read(context_, labels_.rows(first, count), DType::kInt32, block);
    block[-1] = first > 0 ? before : block[0];
    simd::store(block + count, simd::splat(block[count - 1]));
    return context_.ok();
  }

  int32_t* block = nullptr;
  Index first = 0;
  Offset count = 0;

 private:
  Context& context_;
  const Array& labels_;
  Buffer buffer_;
};

struct Survey {
  int32_t least;
  int32_t most;
  Index runs;
  bool falls;
};

[[gnu::noinline]] Survey survey(LabelBlocks& labels) {
  simd::I32 least = simd::splat(INT32_MAX);
  simd::I32 most = simd::splat(INT32_MIN);
  simd::I32 changes{};
  simd::I32 falls{};
  while (labels.next()) {
    for (const int32_t *at = labels.block, *end = at + labels.count; at < end; at += kLanes) {
      const simd::I32 label = simd::load(at);
      least = simd::min(least, label);
      most = simd::max(most, label);
      changes -= label != simd::load(at - 1);
      falls |= label < simd::load(at - 1);
    }
  }
  Survey all{least[0], most[0], 1, simd::any(falls)};
  for (int lane = 0; lane < kLanes; ++lane) {
    all = {std::min<int32_t>(all.least, least[lane]), std::max<int32_t>(all.most, most[lane]), all.runs + changes[lane],
           all.falls};
  }
  return all;
}

[[gnu::noinline]] void list_changes(LabelBlocks& labels, ListWriter<int32_t>& offsets) {
  while (labels.next()) {
    const int32_t* block = labels.block;
    for (Offset i = 0, count = labels.count; i < count; ++i) {
      if (block[i] != block[i - 1]) offsets.push(static_cast<int32_t>(labels.first + i));
    }
  }
}

/// Counts the rows of each label in `table`, lists the entries in order of first use, and gives their number.
[[gnu::noinline]] Offset tally(LabelBlocks& labels, int32_t least, uint32_t last, int32_t* table, uint32_t* used) {
  Offset groups = 0;
  while (labels.next()) {
    for (const int32_t *at = labels.block, *end = at + labels.count; at < end; ++at) {
      // Another thread may have changed a label since the survey.
      const uint32_t entry = std::min(static_cast<uint32_t>(*at) - static_cast<uint32_t>(least), last);
      if (table[entry]++ == 0) used[groups++] = entry;
    }
  }
  return groups;
}

/// `table` holds the next place of each label.
[[gnu::noinline]] void list_places(Context& context, LabelBlocks& labels, int32_t least, uint32_t last, int32_t* table,
                                   const Array& places) {
  while (labels.next()) {
    for (int32_t *at = labels.block, *end = at + labels.count; at < end; ++at) {
      *at = table[std::min(static_cast<uint32_t>(*at) - static_cast<uint32_t>(least), last)]++;
    }
    write(context, places.rows(labels.first, labels.count), DType::kInt32, labels.block);
  }
}

}  // namespace

FoundGroups group_rows(Context& context, const Array& labels, const Array& offsets, const Array& places) {
  const Index rows = labels.shape[0];
  LabelBlocks blocks(context, labels);
  const Survey found = survey(blocks);
  ListWriter<int32_t> offset_list(context, offsets);
  offset_list.push(0);
  if (rows == 0 || !context.ok()) return {};
  // A wider label has been clamped to one of these.
  if (found.least == INT32_MIN || found.most == INT32_MAX) return {.is_declined = true};
  if (!found.falls && found.runs <= kMaxGroups) {
    list_changes(blocks, offset_list);
    offset_list.push(static_cast<int32_t>(rows));
    return {offset_list.size() - 1};
  }

  const Index entries = Index{found.most} - found.least + 1;
  if (entries > std::min(kEntriesPerRow * rows + kSmallTable, kMaxGroups)) return {.is_declined = true};
  Buffer table_buffer;
  Buffer used_buffer;
  auto* table = table_buffer.get<int32_t>(context, entries);
  auto* used = used_buffer.get<uint32_t>(context, std::min(entries, rows));
  if (!context.ok()) return {};
  std::fill_n(table, entries, 0);
  const auto last = static_cast<uint32_t>(entries - 1);
  const Offset groups = tally(blocks, found.least, last, table, used);
  int32_t place = 0;
  for (Offset group = 0; group < groups; ++group) {
    place += std::exchange(table[used[group]], place);
    offset_list.push(place);
  }
  if (found.runs != groups) list_places(context, blocks, found.least, last, table, places);
  return {groups, false, found.runs == groups};
}

}  // namespace ndwindow
