#include "stream/stacks.hpp"

#include "array/io.hpp"
#include "rolling/ops/cell_reader.hpp"
#include "stream/any_op.hpp"

namespace ndwindow {
namespace {

using Vec = AnyOp::Vec;

static_assert(2 * kStateEntries * sizeof(double) == AnyOp::kMostVectors * sizeof(Vec));

/// Both stacks of a band of columns. A slot is the columns that one vector holds: two, or one of exact integers.
class StackScan {
 public:
  StackScan(Context& context, const Array& x, const Outside& outside, const Statistic& statistic,
            const SavedStacks& stacks, bool is_exact)
      : context_(context),
        statistic_(statistic),
        stacks_(stacks),
        op_(statistic, is_exact),
        reader_(x, statistic, outside),
        space_(context),
        is_exact_(is_exact) {}

  /// `out` is the results of the columns from `first_column` on, which is even.
  void reduce(const Range* windows, Index first_column, const Array& out) {
    const auto count = static_cast<Offset>(out.shape[0]);
    first_column_ = first_column;
    columns_ = static_cast<Offset>(out.shape[1]);
    row_entries_ = is_exact_ ? 2 * columns_ : columns_;
    state_vectors_ = (row_entries_ + 1) / 2 * op_.vectors();
    // The running states, then each window's part of the older stack, then the results.
    running_ = memory_.get<Vec>(context_, Index{count + 1} * state_vectors_ + Index{count} * (row_entries_ + 1) / 2);
    if (running_ == nullptr) return;
    Vec* older = running_ + state_vectors_;
    auto* results = reinterpret_cast<double*>(older + count * state_vectors_);
    scan_older(windows, count, older);
    scan_newer(windows, count, older, results);
    if (!context_.ok()) return;
    if (is_exact_) return write_exact(context_, out, reinterpret_cast<Wide*>(results), statistic_);
    if (statistic_.is_position()) make_positions_absolute(windows, count, results);
    write_results(context_, out, DType::kFloat64, results, statistic_.empty);
  }

 private:
  bool is_new() const { return stacks_.merged == stacks_.split; }

  void scan_older(const Range* windows, Offset count, Vec* older) {
    const Index longest = (stacks_.split - 1 - windows[count - 1].start) / kSuffixPeriod;
    if (is_new()) {
      begin(stacks_.split - 1, -1, windows[0].start);
      for (Index k = 0; k <= longest && context_.ok(); ++k) {
        extend_to(stacks_.split - 2 - k * kSuffixPeriod);
        transfer(1 + k, true);
      }
    } else {
      begin(stacks_.split - 2 - longest * kSuffixPeriod, -1, windows[0].start);
      transfer(1 + longest, false);
    }
    for (Offset i = count - 1; i >= 0; --i) {
      extend_to(windows[i].start - 1);
      std::copy_n(running_, state_vectors_, older + i * state_vectors_);
    }
  }

  /// A result of an odd number of columns runs over into the next, which is written later.
  void scan_newer(const Range* windows, Offset count, Vec* older, double* results) {
    begin(stacks_.merged, 1, windows[count - 1].stop - 1);
    if (!is_new()) transfer(0, false);
    for (Offset i = 0; i < count; ++i, results += row_entries_) {
      extend_to(windows[i].stop);
      if (!context_.ok()) return;
      const Vec* newer = running_;
      for (Offset entry = 0; entry < row_entries_; entry += 2, older += op_.vectors(), newer += op_.vectors()) {
        op_.merge(older, newer, older);
        simd::store(results + entry, op_.finish(older));
      }
    }
    transfer(0, true);
  }

  /// Starts a scan that takes the positions from `first` to `last`, in a `direction` of 1 or -1.
  void begin(Index first, Offset direction, Index last) {
    next_ = first;
    last_ = last;
    direction_ = direction;
    rows_in_tile_ = 0;
  }

  /// Merges positions into the running states, until `end` is the next.
  [[gnu::noinline]] void extend_to(Index end) {
    for (; next_ != end; next_ += direction_, row_ += direction_ * row_entries_, --rows_in_tile_) {
      if (rows_in_tile_ == 0 && !read_tile()) return;
      const bool starts_stack = next_ == stacks_.split || next_ == stacks_.split - 1;
      Vec* state = running_;
      for (Offset entry = 0; entry < row_entries_; entry += 2, state += op_.vectors()) {
        Vec cell = simd::load(tile_ + row_ + entry);
        if (entry + 1 == row_entries_) cell[1] = cell[0];
        Vec lifted[AnyOp::kMostVectors];
        op_.lift(cell, starts_stack ? state : lifted);
        if (!starts_stack) op_.merge(direction_ < 0 ? lifted : state, direction_ < 0 ? state : lifted, state);
      }
    }
  }

  [[gnu::noinline]] bool read_tile() {
    const Index most = std::max<Index>(context_.tile_bytes / Index{sizeof(double)} / row_entries_, 1);
    const auto rows = static_cast<Offset>(std::min((last_ - next_) * direction_ + 1, most));
    const Offset skipped = direction_ < 0 ? rows - 1 : 0;
    Box box;
    box.push({stacks_.origin + (next_ - skipped) * stacks_.dilation, rows, stacks_.dilation});
    box.push({first_column_, columns_});
    tile_ = static_cast<const double*>(is_exact_ ? reader_.read_exact(space_, box)
                                                 : reader_.read(space_, box, DType::kFloat64).data);
    row_ = skipped * row_entries_;
    rows_in_tile_ = tile_ == nullptr ? 0 : rows;
    return tile_ != nullptr;
  }

  /// Saves the running states as a row of the stacks, or loads them from it.
  [[gnu::noinline]] void transfer(Index row, bool saves) {
    if (!context_.ok()) return;
    const Array& states = stacks_.states;
    assert(row < states.shape[0]);
    const Index offset = (states.offset + row * states.strides[0] + first_column_ * kStateEntries) * states.width();
    const Runs run{&offset, 1, state_vectors_ * Index{sizeof(Vec)}};
    auto* bytes = reinterpret_cast<std::byte*>(running_);
    if (!(saves ? states.storage->write(run, bytes) : states.storage->read(run, bytes)))
      context_.fail(Status::kStorageFailed);
  }

  void make_positions_absolute(const Range* windows, Offset count, double* positions) const {
    for (Offset i = 0; i < count * columns_; ++i) {
      const Index first_row =
          statistic_.first_position + stacks_.origin + windows[i / columns_].start * stacks_.dilation;
      positions[i] = static_cast<double>(first_row) + positions[i] * static_cast<double>(stacks_.dilation);
    }
  }

  Context& context_;
  const Statistic& statistic_;
  const SavedStacks& stacks_;
  const AnyOp op_;
  CellReader reader_;
  Workspace space_;
  Buffer memory_;
  bool is_exact_;

  // The band of columns.
  Index first_column_ = 0;
  Offset columns_ = 0;
  Offset row_entries_ = 0;    ///< The float64 entries that a row of its cells or results takes.
  Offset state_vectors_ = 0;  ///< The vectors of a state for each of its slots.
  Vec* running_ = nullptr;

  // The scan.
  Index next_ = 0;
  Index last_ = 0;
  Offset direction_ = 1;
  const double* tile_ = nullptr;
  Offset row_ = 0;           ///< Where position `next_` is in the tile.
  Offset rows_in_tile_ = 0;  ///< How many the scan has yet to take from the tile.
};

}  // namespace

void rolling_from_stacks(Context& context, const Array& x, const StackWindows& windows, const Outside& outside,
                         const Statistic& statistic, const SavedStacks& stacks, const Array& out) {
  assert(x.rank() == 2 && out.rank() == 2 && out.shape[0] > 0);
  Buffer buffer;
  auto* ranges = buffer.get<Range>(context, out.shape[0]);
  if (ranges == nullptr) return;
  if (windows.listed) {
    read(context, *windows.listed, DType::kInt64, ranges);
  } else {
    const Index least = outside.on(0) == Boundary::kMissing ? 0 : windows.start;
    for (Offset i = 0; i < out.shape[0]; ++i)
      ranges[i] = {std::max(windows.start + i * windows.stride, least), windows.stop + i * windows.stride};
  }
  // Saved states cannot change their kind, so integers are exact whatever their width and the windows' length.
  const bool is_exact = is_integer(x.dtype) && needs_exact(statistic, DType::kInt64, out.dtype, 0);
  StackScan scan(context, x, outside, statistic, stacks, is_exact);
  // The width of a band decides where its states lie, so it does not depend on the number of windows.
  const Index band = 2 * std::max<Index>(context.tile_bytes / (kSuffixPeriod * Index{sizeof(Vec)}), 1);
  for (Index first = 0; first < out.shape[1] && context.ok(); first += band) {
    Array part = out;
    part.offset += first * out.strides[1];
    part.shape[1] = std::min(band, out.shape[1] - first);
    scan.reduce(ranges, first, part);
  }
}

}  // namespace ndwindow
