#include "rolling/ops/pivots.hpp"

#include "array/list.hpp"
#include "array/tiles.hpp"
#include "rolling/ops/cell_reader.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// Integers up to this size are exact in float64.
constexpr uint64_t kMostExact = uint64_t{1} << 53;

/// Calls `visit(tiles, cells, count)` for each tile of a 64-bit array, until it gives false.
template <class Visit>
void for_each_tile(Context& context, const Array& x, const Dims& tile, Buffer& buffer, Visit visit) {
  auto* cells = buffer.get<uint64_t>(context, product(tile));
  for (Tiles tiles(x.shape, tile); tiles.next();) {
    read(context, x.box(tiles.origin, tiles.extent), x.dtype, cells);
    if (!context.ok() || !visit(tiles, cells, static_cast<Offset>(product(tiles.extent)))) return;
  }
}

/// The extent of one series. It holds the values as keys, which are unsigned and in the same order.
struct Extent {
  uint64_t least = UINT64_MAX;
  uint64_t most = 0;

  /// The key of a value near the middle that float64 holds exactly, if all values are within 2^53 of each other.
  std::optional<uint64_t> pivot() const {
    constexpr uint64_t kBitsThatRound = (uint64_t{1} << 11) - 1;
    if (most < least || most - least > kMostExact) return std::nullopt;
    return (least + (most - least) / 2) & ~kBitsThatRound;
  }
};

class PivotFinder {
 public:
  PivotFinder(Context& context, DType dtype, const std::optional<Scalar>& missing)
      : context_(context), key_of_zero_(dtype == DType::kInt64 ? uint64_t{1} << 63 : 0) {
    if (const std::optional<Scalar> marker = marker_for(dtype, missing))
      marker_ = simd::load_as<uint64_t>(marker->bytes);
  }

  /// Each tile of `x` spans its `columns` series, which alternate in it. Gives the pivot of the last.
  double measure(const Array& x, const Dims& tile, Offset columns, const Array& distances) {
    auto* extents = extents_.get<Extent>(context_, columns);
    if (extents == nullptr) return 0;
    std::fill_n(extents, columns, Extent{});
    for_each_tile(context_, x, tile, cells_, [&](const Tiles& /*at*/, const uint64_t* cells, Offset count) {
      for (Offset i = 0, column = 0; i < count; ++i, column = column + 1 == columns ? 0 : column + 1) {
        if (cells[i] == marker_) continue;
        const uint64_t key = cells[i] ^ key_of_zero_;
        extents[column] = {std::min(extents[column].least, key), std::max(extents[column].most, key)};
      }
      return true;
    });
    for_each_tile(context_, x, tile, cells_, [&](const Tiles& at, uint64_t* cells, Offset count) {
      for (Offset i = 0, column = 0; i < count; ++i, column = column + 1 == columns ? 0 : column + 1) {
        const uint64_t pivot = extents[column].pivot().value_or(key_of_zero_);
        simd::store(cells + i, cells[i] == marker_ ? kNaN : difference(cells[i] ^ key_of_zero_, pivot));
      }
      write(context_, distances.box(at.origin, at.extent), DType::kFloat64, cells);
      return true;
    });
    return difference(extents[columns - 1].pivot().value_or(key_of_zero_), key_of_zero_);
  }

 private:
  static double difference(uint64_t a, uint64_t b) {
    return a < b ? -static_cast<double>(b - a) : static_cast<double>(a - b);
  }

  Context& context_;
  uint64_t key_of_zero_;
  std::optional<uint64_t> marker_;
  Buffer extents_;
  Buffer cells_;
};

Index cells_in_tile(const Context& context) { return std::max<Index>(context.tile_bytes / Index{sizeof(uint64_t)}, 1); }

}  // namespace

bool exceeds_float64(Context& context, const Array& x) {
  // Negative values from −2^53 on are moved up among the positive ones.
  const uint64_t shift = x.dtype == DType::kInt64 ? kMostExact : 0;
  uint64_t highest = 0;
  Buffer buffer;
  const auto is_exact = [&] { return highest <= kMostExact + shift; };
  for_each_tile(context, x, dense_tile(x.shape, cells_in_tile(context)), buffer,
                [&](const Tiles& /*at*/, const uint64_t* cells, Offset count) {
                  uint64_t found = 0;
                  for (Offset i = 0; i < count; ++i) found = std::max(found, cells[i] + shift);
                  highest = found;
                  return is_exact();
                });
  return !is_exact();
}

double distances_to_pivots(Context& context, const Array& x, int series_rank, const std::optional<Array>& group_offsets,
                           const std::optional<Scalar>& missing, const Array& distances) {
  assert(x.shape == distances.shape && series_rank >= 1 && series_rank <= x.rank());
  const Index budget = cells_in_tile(context);
  Dims one_cell_of_each = x.shape;
  std::fill_n(one_cell_of_each.begin(), series_rank, 1);
  PivotFinder finder(context, x.dtype, missing);
  ListReader<Index> offsets(context, group_offsets ? *group_offsets : x);
  double pivot = 0;
  for (Index group = 0, groups = group_offsets ? offsets.size() - 1 : 1; group < groups && context.ok(); ++group) {
    const Range rows = group_offsets ? Range{offsets[group], offsets[group + 1]} : Range{0, x.shape[0]};
    for (Tiles columns(one_cell_of_each, dense_tile(one_cell_of_each, budget)); columns.next();) {
      Dims origin = columns.origin;
      Dims extent = columns.extent;
      std::copy_n(x.shape.begin(), series_rank, extent.begin());
      origin[0] = rows.start;
      extent[0] = rows.length();
      pivot = finder.measure(x.box(origin, extent), grow_tile(extent, budget, columns.extent),
                             static_cast<Offset>(product(columns.extent)), distances.box(origin, extent));
    }
  }
  return pivot;
}

}  // namespace ndwindow
