#include "window/patches.hpp"

#include <cassert>

#include "array/io.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// The largest region that is fetched whole, in tiles.
constexpr Index kRegionTiles = 128;
/// The time to read one patch that reaches outside the array, as the bytes that can be fetched in that time.
constexpr double kEdgePatchCost = 8192;
/// The time of one cache miss, in the same unit.
constexpr Index kScatteredCost = 64;
/// Marks a patch that does not lie wholly within `Gather::reach_`.
constexpr Index kOutOfReach = -1;

/// A patch as equal contiguous runs of an array.
struct PatchRuns {
  Dims outer;    ///< The axes that list the runs.
  Dims strides;  ///< Theirs, in bytes.
  Index bytes;

  PatchRuns(const Dims& extent, const Dims& array_strides, Index width) : outer(extent), bytes(width) {
    int axis = extent.size() - 1;
    for (; axis >= 0 && (extent[axis] == 1 || array_strides[axis] * width == bytes); --axis) bytes *= outer.pop();
    for (int a = 0; a <= axis; ++a) strides.push(array_strides[a] * width);
  }
};

constexpr Offset kVectorBytes = sizeof(simd::U8);

/// Like `gather_runs` for runs shorter than a vector, with a whole vector for each: the next run covers what is too
/// much. It reads and writes up to a vector beyond the runs.
[[gnu::noinline]] void gather_by_vectors(std::byte* to, const std::byte* from, const Index* bases, Offset base_count,
                                         const Index* offsets, Offset offset_count, Offset bytes) {
  const auto move = [&](const std::byte* patch, Index offset) {
    simd::store(to, simd::load_as<simd::U8>(patch + static_cast<Offset>(offset)));
    to += bytes;
  };
  const Index* const end = bases + base_count;
  if (offset_count == 3) {
    // Without an inner loop, more cache misses overlap.
    for (const Index rows[] = {offsets[0], offsets[1], offsets[2]}; bases != end; ++bases) {
      const std::byte* patch = from + static_cast<Offset>(*bases);
      simd::unroll<3>([&](Offset k) { move(patch, rows[k]); });
    }
  }
  for (; bases != end; ++bases) {
    const std::byte* patch = from + static_cast<Offset>(*bases);
    for (Offset k = 0; k < offset_count; ++k) move(patch, offsets[k]);
  }
}

/// Cuts patches that are no larger than a tile. Those within `reach_` are lists of runs, copied from a region that
/// was fetched once or else straight from x. The others go through `read_box`.
class Gather {
 public:
  Gather(Context& context, const Array& x, const Placement& placement, const Outside& outside, const Array& out)
      : context_(context),
        x_(x),
        placement_(placement),
        outside_(outside),
        out_(out),
        origins_(context, placement),
        cells_(product(placement.extent)),
        memory_(x.storage->lend()),
        has_slack_(x.storage->has_slack()),
        reach_(box_at(Dims(x.rank(), 0), x.shape)),
        strides_(x.strides),
        offset_(x.offset),
        dtype_(x.dtype) {}

  /// Fetches the part of `bounds` that is in or next to the array, if that is cheaper than fetching each run.
  void fetch_region_if_dense(Box bounds) {
    for (int axis = 0; axis < x_.rank(); ++axis) {
      const Index margin = placement_.extent[axis];
      const Index start = std::max(bounds[axis].first, -margin);
      const Index stop = std::min(bounds[axis].first + bounds[axis].count, x_.shape[axis] + margin);
      if (stop - start < margin) return;
      bounds[axis] = {start, stop - start, 1};
    }
    const Index bytes = product(extent_of(bounds)) * std::max(x_.width(), out_.width());
    const PatchRuns runs(placement_.extent, x_.strides, x_.width());
    if (bytes > kRegionTiles * context_.tile_bytes || bytes / placement_.count() > patch_cost(runs, bounds)) return;

    std::byte* region = region_buffer_.get(context_, bytes);
    read_box(context_, x_, bounds, outside_, out_.dtype, region, out_.overflow);
    // The value that does not fit may lie between the patches.
    if (context_.retract_refusal()) return;
    memory_ = region;
    has_slack_ = true;
    reach_ = bounds;
    strides_ = dense_strides(extent_of(bounds));
    offset_ = 0;
    dtype_ = out_.dtype;
  }

  void run() {
    const Index patch_bytes = cells_ * out_.width();
    const Index chunk =
        std::clamp<Index>(context_.tile_bytes / std::max<Index>(patch_bytes, 16), 1, placement_.count());
    const PatchRuns runs(placement_.extent, strides_, width_of(dtype_));
    run_count_ = static_cast<Offset>(product(runs.outer));
    run_bytes_ = static_cast<Offset>(runs.bytes);
    Buffer tile_buffer;
    Buffer list_buffer;
    // `locate` stores its offsets in pairs, so it needs room for one more.
    auto* bases = list_buffer.get<Index>(context_, chunk + 1 + run_count_);
    if (!context_.ok()) return;
    run_offsets_ = bases + chunk + 1;
    list_offsets(runs.outer, runs.strides, run_offsets_);
    const bool can_send = memory_ == nullptr && x_.dtype == out_.dtype && x_.storage->can_send(*out_.storage);

    for (Index first = 0; first < placement_.count() && context_.ok(); first += chunk) {
      const auto count = static_cast<Offset>(std::min(chunk, placement_.count() - first));
      const bool all_reachable = locate(first, count, bases);
      if (can_send && all_reachable) {
        send(first, count, bases);
        continue;
      }
      const Array part = out_.rows(first, count);
      const TileWriter writer(context_, part, tile_buffer);
      std::byte* tile = writer.values;
      for (Offset i = 0; i < count && context_.ok();) {
        const Offset reachable = all_reachable ? count : std::find(bases + i, bases + count, kOutOfReach) - (bases + i);
        if (reachable > 0) {
          copy_reachable(bases + i, reachable, tile + i * patch_bytes);
        } else {
          read_one(first + i, tile + i * patch_bytes);
        }
        i += std::max<Offset>(reachable, 1);
      }
    }
  }

 private:
  /// What a region would save on each patch, as the number of bytes that can be fetched in that time.
  Index patch_cost(const PatchRuns& runs, const Box& bounds) const {
    const Index run_count = product(runs.outer);
    if (memory_ == nullptr) return run_count * std::max<Index>(2 * cheap_gap(runs.bytes) - runs.bytes / 4, 0);
    // In place, the cost is that of the patches that reach outside, taken to be spread evenly, and of broken rows.
    double inside = 1;
    for (int axis = 0; axis < x_.rank(); ++axis) {
      const Index places = bounds[axis].count - placement_.extent[axis] + 1;
      const Range within =
          steps_within(bounds[axis].first, 1, places, {0, x_.shape[axis] - placement_.extent[axis] + 1});
      inside *= static_cast<double>(std::max<Index>(within.length(), 0)) / static_cast<double>(places);
    }
    const bool is_by_element = runs.bytes == x_.width() || x_.dtype != out_.dtype;
    return kScatteredCost + static_cast<Index>((1 - inside) * kEdgePatchCost) +
           (is_by_element ? cells_ * x_.width() : 0);
  }

  /// Gives each patch the byte offset of its first cell, or kOutOfReach, and tells whether all are within reach. It
  /// works on two patches at once, in float64, where offsets are exact.
  bool locate(Index first, Offset count, Index* bases) {
    using simd::F64;
    const double* coords = origins_.coords(first, count);
    if (coords == nullptr) return false;
    const auto width = static_cast<double>(width_of(dtype_));
    const double pair_stride = placement_.paired ? static_cast<double>(strides_[0]) * width : 0;
    const Offset columns = placement_.axes.size();
    F64 lows[kMaxRank];
    F64 highs[kMaxRank];
    F64 strides[kMaxRank];
    for (Offset k = 0; k < columns; ++k) {
      const Index axis = placement_.axes[k];
      const Index lowest = reach_[axis].first - placement_.shift[k];
      lows[k] = simd::splat(static_cast<double>(lowest));
      highs[k] = simd::splat(static_cast<double>(lowest + reach_[axis].count - placement_.extent[axis]));
      strides[k] = simd::splat(static_cast<double>(strides_[axis]) * width);
    }
    // Added to 2^52, a whole number is the low bits of the sum.
    const F64 bias = simd::splat(0x1p52);
    F64 start = (static_cast<double>(first) + F64{0, 1}) * pair_stride + static_cast<double>(offset_) * width;
    simd::I64 any_outside{};
    for (Offset i = 0; i < count; i += 2, coords += 2 * columns, start += 2 * pair_stride) {
      const Offset next = i + 1 < count ? columns : 0;
      F64 offset = start;
      simd::Mask<double> inside = ~simd::Mask<double>{};
      for (Offset k = 0; k < columns; ++k) {
        const F64 coordinate = simd::load_apart(coords + k, next);
        inside &= (coordinate >= lows[k]) & (coordinate <= highs[k]);
        offset += (coordinate - lows[k]) * strides[k];
      }
      const auto outside = simd::bits_as<simd::I64>(~(inside & (offset < bias)));
      any_outside |= outside;
      simd::store(bases + i, (simd::bits_as<simd::I64>(offset + bias) ^ simd::bits_as<simd::I64>(bias)) | outside);
    }
    return !simd::any(any_outside);
  }

  /// The storage offsets of all runs of some patches, followed by room for as many again; null after a failure.
  Index* list_runs(const Index* bases, Offset count) {
    auto* offsets = runs_buffer_.get<Index>(context_, Index{2} * count * run_count_);
    for (Offset i = 0; i < count && offsets != nullptr; ++i) {
      for (Offset k = 0; k < run_count_; ++k) offsets[i * run_count_ + k] = bases[i] + run_offsets_[k];
    }
    return offsets;
  }

  void send(Index first, Offset count, const Index* bases) {
    Index* offsets = list_runs(bases, count);
    if (offsets == nullptr) return;
    const Offset runs = count * run_count_;
    const Index start = (out_.offset + first * cells_) * out_.width();
    for (Offset k = 0; k < runs; ++k) offsets[runs + k] = start + Index{k} * run_bytes_;
    if (!x_.storage->send({offsets, runs, run_bytes_}, *out_.storage, offsets + runs)) {
      context_.fail(Status::kStorageFailed);
    }
  }

  void copy_reachable(const Index* bases, Offset count, std::byte* to) {
    std::byte* raw = dtype_ == out_.dtype ? to : raw_buffer_.get(context_, count * cells_ * x_.width());
    const Index* offsets = memory_ == nullptr ? list_runs(bases, count) : nullptr;
    if (!context_.ok()) return;
    if (memory_ != nullptr) {
      // A run that is not one word would take two moves. The last patches are copied exactly, and cover what the others
      // overran.
      const bool suits_vectors = has_slack_ && run_bytes_ < kVectorBytes && (run_bytes_ & (run_bytes_ - 1)) != 0;
      const Offset early = suits_vectors ? std::max<Offset>(count - kVectorBytes, 0) : 0;
      gather_by_vectors(raw, memory_, bases, early, run_offsets_, run_count_, run_bytes_);
      gather_runs(raw + early * run_count_ * run_bytes_, memory_, bases + early, count - early, run_offsets_,
                  run_count_, run_bytes_);
    } else if (!x_.storage->read({offsets, count * run_count_, run_bytes_}, raw)) {
      return context_.fail(Status::kStorageFailed);
    }
    if (raw != to)
      convert_checked(context_, x_.dtype, raw, out_.dtype, to, static_cast<Offset>(count * cells_), out_.overflow);
  }

  void read_one(Index patch, std::byte* to) {
    Dims origin(x_.rank(), 0);
    origins_.place(patch, origin);
    read_box(context_, x_, box_at(origin, placement_.extent), outside_, out_.dtype, to, out_.overflow);
  }

  Context& context_;
  const Array& x_;
  const Placement& placement_;
  const Outside& outside_;
  const Array& out_;
  PatchOrigins origins_;
  Index cells_;

  // What runs are copied from: the region if there is one, else x.
  const std::byte* memory_;  ///< Null where x is not lent.
  bool has_slack_;
  Box reach_;
  Dims strides_;
  Index offset_;
  DType dtype_;

  Index* run_offsets_ = nullptr;
  Offset run_count_ = 0;
  Offset run_bytes_ = 0;
  Buffer region_buffer_;
  Buffer runs_buffer_;
  Buffer raw_buffer_;
};

void extract_each(Context& context, const Array& x, const Placement& placement, const Outside& outside,
                  const Array& out) {
  PatchOrigins origins(context, placement);
  Dims origin(x.rank(), 0);
  Array patch{out.storage, out.dtype, placement.extent, dense_strides(placement.extent), out.offset, out.overflow};
  for (Index i = 0; i < placement.count() && context.ok(); ++i, patch.offset += patch.size()) {
    origins.place(i, origin);
    extract(context, x, origin, outside, patch);
  }
}

}  // namespace

void patches(Context& context, const Array& x, const Placement& placement, const Outside& outside, const Array& out) {
  assert(placement.extent.size() == x.rank());
  assert(out.rank() == x.rank() + (placement.paired ? 0 : 1) && out.shape[0] == placement.count());
  assert(!placement.paired || (placement.count() == x.shape[0] && placement.extent[0] == 1));
  if (placement.count() == 0) return;
  const Box bounds = bounds_of(context, placement);
  if (!context.ok() || out.size() == 0) return;
  if (product(placement.extent) * out.width() > context.tile_bytes) {
    return extract_each(context, x, placement, outside, out);
  }
  Gather gather(context, x, placement, outside, out);
  gather.fetch_region_if_dense(bounds);
  gather.run();
}

}  // namespace ndwindow
