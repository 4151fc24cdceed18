#include "batch/samples.hpp"

#include <cassert>

#include "array/list.hpp"
#include "array/tiles.hpp"
#include "batch/permutation.hpp"

namespace ndwindow {
namespace {

/// Joins ascending rows into runs.
class GapWriter {
 public:
  GapWriter(Context& context, const Array& gaps) : writer_(context, gaps) {}

  void add(Index row) {
    if (row > open_.stop || open_.empty()) {
      close();
      open_.start = row;
    }
    open_.stop = row + 1;
  }
  Index close() {
    if (!open_.empty()) {
      writer_.push(open_.start);
      writer_.push(open_.stop);
    }
    return writer_.size();
  }

 private:
  ListWriter<Index> writer_;
  Range open_;
};

/// Finds, for ascending starts, where the rows [start + offset, start + offset + length) are clear of gaps.
class GapAvoider {
 public:
  GapAvoider(Context& context, const Array& gaps, Index offset, Index length)
      : gaps_(context, gaps), offset_(offset), length_(length) {}

  /// The starts from which the next gap is touched.
  Range blocked_from(Index start) {
    for (; next_ < gaps_.size(); next_ += 2) {
      const Range blocked{gaps_[next_] - offset_ - length_ + 1, gaps_[next_ + 1] - offset_};
      if (blocked.stop > start) return blocked;
    }
    return {kMaxIndex, kMaxIndex};
  }

 private:
  ListReader<Index> gaps_;
  Index offset_;
  Index length_;
  Index next_ = 0;
};

/// Looks samples up in an index that may be too long to fetch for every batch.
class IndexSearch {
 public:
  /// `jumps` is the number of lookups to come that do not follow one another.
  IndexSearch(Context& context, const Array& index, Index jumps)
      : context_(context),
        index_(index),
        runs_(index.shape[0] / 2 - 1),
        capacity_(runs_ <= std::min(jumps * kHeldRuns, kMostHeldRuns) ? runs_ : kHeldRuns),
        pairs_(buffer_.get<double>(context, 2 * capacity_ + 2)) {
    fetch({runs_ <= capacity_ ? 0 : runs_, runs_});
    if (context.ok()) total_ = static_cast<Index>(pairs_[2 * held_.length()]);
  }

  Index total() const { return total_; }

  Index start_of(Index sample, Index step) {
    const auto wanted = static_cast<double>(sample);
    if (wanted < pairs_[0] || wanted >= pairs_[2 * held_.length()]) fetch(narrow(wanted));
    Index run = 0;
    for (Index count = held_.length(); count > 1; count -= count / 2) {
      run += pairs_[2 * (run + count / 2)] <= wanted ? count / 2 : 0;
    }
    return static_cast<Index>(pairs_[2 * run + 1]) + (sample - static_cast<Index>(pairs_[2 * run])) * step;
  }

 private:
  /// The runs that a lookup fetches, unless fetching the whole index once is less work.
  static constexpr Index kHeldRuns = 512;
  static constexpr Index kMostHeldRuns = Index{1} << 20;
  static constexpr Index kProbes = 32;

  /// Narrows the runs that may hold a sample, by evenly spaced probes, until they fit in memory.
  Range narrow(double wanted) {
    Range range{0, runs_};
    while (range.length() > capacity_ && context_.ok()) {
      const Index spacing = ceil_div(range.length(), kProbes);
      Array probes = index_.rows(2 * range.start, ceil_div(range.length(), spacing));
      probes.strides[0] *= 2 * spacing;
      read(context_, probes, DType::kFloat64, pairs_);
      range.start += (std::upper_bound(pairs_ + 1, pairs_ + probes.shape[0], wanted) - pairs_ - 1) * spacing;
      range.stop = std::min(range.stop, range.start + spacing);
    }
    return range;
  }

  /// Holds the pairs of these runs, and the one after them.
  void fetch(Range runs) {
    read(context_, index_.rows(2 * runs.start, 2 * runs.length() + 2), DType::kFloat64, pairs_);
    held_ = context_.ok() ? runs : Range{};
  }

  Context& context_;
  const Array& index_;
  Index runs_;
  Index capacity_;
  Buffer buffer_;
  double* pairs_;
  Index total_ = 0;
  Range held_;
};

}  // namespace

Index find_gaps(Context& context, const Array& x, const Array& gaps) {
  if (is_integer(x.dtype) || x.size() == 0) return 0;
  GapWriter writer(context, gaps);
  const Dims tile = dense_tile(x.shape, context.tile_bytes / x.width());
  Buffer buffer;
  std::byte* values = buffer.get(context, product(tile) * x.width());
  for (Tiles tiles(x.shape, tile); context.ok() && tiles.next();) {
    read(context, x.box(tiles.origin, tiles.extent), x.dtype, values);
    const auto count = static_cast<Offset>(product(tiles.extent));
    if (!context.ok() || !has_nan(x.dtype, values, count)) continue;
    const auto cells = static_cast<Offset>(count / tiles.extent[0]);
    for (Offset row = 0; row < tiles.extent[0]; ++row) {
      if (has_nan(x.dtype, values + row * cells * x.width(), cells)) writer.add(tiles.origin[0] + row);
    }
  }
  return writer.close();
}

Index index_samples(Context& context, const SampleBounds& bounds, const SampleSpec& spec, const Array& index) {
  assert(spec.input_length >= 1 && spec.target_length >= 0 && spec.target_offset >= 0 && spec.step >= 1);
  assert(spec.target_length > 0 || bounds.target_gaps.size() == 0);
  ListReader<Index> ranges(context, bounds.ranges);
  GapAvoider inputs(context, bounds.input_gaps, 0, spec.input_length);
  GapAvoider targets(context, bounds.target_gaps, spec.target_offset, spec.target_length);
  ListWriter<Index> runs(context, index);
  const Index span = std::max(spec.input_length, spec.target_offset + spec.target_length);
  Index total = 0;
  for (Index range = 0; range < ranges.size() && context.ok(); range += 2) {
    Index start = ranges[range];
    const Index limit = ranges[range + 1] - span + 1;
    while (start < limit && context.ok()) {
      const Range by_input = inputs.blocked_from(start);
      const Range by_target = targets.blocked_from(start);
      const Range blocked = by_input.start <= by_target.start ? by_input : by_target;
      const Index count = ceil_div(std::min(blocked.start, limit) - start, spec.step);
      if (count > 0) {
        runs.push(total);
        runs.push(start);
        total += count;
      }
      start += ceil_div(blocked.stop - start, spec.step) * spec.step;
    }
  }
  runs.push(total);
  runs.push(0);
  return runs.size();
}

void sample_starts(Context& context, const Array& index, Index step, const SampleOrder& order, Index first,
                   Index stride, const Array& starts) {
  assert(index.rank() == 1 && index.size() >= 2 && starts.rank() == 1);
  IndexSearch search(context, index, order.shuffle ? starts.shape[0] : 1);
  const Permutation permutation(search.total(), order.seed, order.epoch);
  ListWriter<double> writer(context, starts);
  Index places[Permutation::kBlock];
  for (Index done = 0; done < starts.shape[0] && context.ok(); done += Permutation::kBlock) {
    const auto count = static_cast<Offset>(std::min<Index>(Permutation::kBlock, starts.shape[0] - done));
    for (Offset i = 0; i < count; ++i) {
      places[i] = first + (done + i) * stride;
      if (places[i] >= search.total()) return context.fail(Status::kBadValue, done + i);
    }
    if (order.shuffle) permutation.apply(places, count);
    for (Offset i = 0; i < count && context.ok(); ++i)
      writer.push(static_cast<double>(search.start_of(places[i], step)));
  }
}

}  // namespace ndwindow
