#include "window/placement.hpp"

#include <cassert>
#include <cmath>

#include "array/io.hpp"
#include "array/saturate.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

constexpr Index kBlockPatches = 2048;
constexpr auto kMaxCoordinate = static_cast<double>(kMaxIndex);

bool is_coordinate(double value) { return std::abs(value) <= kMaxCoordinate && std::trunc(value) == value; }

}  // namespace

const double* PatchOrigins::coords(Index first, Index count) {
  const int columns = placement_.axes.size();
  if (first < held_.start || first + count > held_.stop) {
    held_ = {first, std::min(first + std::max(count, kBlockPatches), placement_.count())};
    block_ = buffer_.get<double>(context_, held_.length() * columns);
    read(context_, placement_.coords.rows(first, held_.length()), DType::kFloat64, block_);
  }
  return context_.ok() ? block_ + (first - held_.start) * columns : nullptr;
}

void PatchOrigins::place(Index patch, Dims& origin) {
  const double* row = coords(patch, 1);
  if (row == nullptr) return;
  if (placement_.paired) origin[0] = patch;
  for (int k = 0; k < placement_.axes.size(); ++k) {
    // Another thread may have changed a shared array since `bounds_of` checked it.
    origin[placement_.axes[k]] = std::clamp(saturate<Index>(row[k]), -kMaxIndex, kMaxIndex) + placement_.shift[k];
  }
}

Box bounds_of(Context& context, const Placement& placement) {
  assert(placement.coords.rank() == 2 && placement.count() > 0);
  assert(placement.coords.shape[1] == placement.axes.size() && placement.shift.size() == placement.axes.size());
  const Offset columns = placement.axes.size();
  const bool always_valid = is_integer(placement.coords.dtype) && placement.coords.width() < 8;
  PerAxis<double> lowest(placement.axes.size(), kInfinity);
  PerAxis<double> highest(placement.axes.size(), -kInfinity);
  PatchOrigins origins(context, placement);
  Box bounds = box_at(Dims(placement.extent.size(), 0), placement.extent);
  for (Index first = 0; first < placement.count(); first += kBlockPatches) {
    const Index count = std::min(kBlockPatches, placement.count() - first);
    const double* block = origins.coords(first, count);
    if (block == nullptr) return bounds;
    const double* end = block + count * columns;
    const double* bad = always_valid ? end : std::find_if_not(block, end, is_coordinate);
    if (bad != end) {
      context.fail(Status::kBadValue, first * columns + (bad - block));
      return bounds;
    }
    // Two columns at a time. After an odd last one, the second lane is ignored.
    for (Offset k = 0; k < columns; k += 2) {
      auto low = simd::splat(kInfinity);
      auto high = -low;
      for (const double* row = block + k; row < end; row += columns) {
        low = simd::min(low, simd::load(row));
        high = simd::max(high, simd::load(row));
      }
      for (Offset lane = 0; lane < 2 && k + lane < columns; ++lane) {
        lowest[k + lane] = std::min<double>(lowest[k + lane], low[lane]);
        highest[k + lane] = std::max<double>(highest[k + lane], high[lane]);
      }
    }
  }
  for (int k = 0; k < columns; ++k) {
    Lattice& lattice = bounds[placement.axes[k]];
    lattice.first = static_cast<Index>(lowest[k]) + placement.shift[k];
    lattice.count += static_cast<Index>(highest[k]) - static_cast<Index>(lowest[k]);
  }
  if (placement.paired) bounds[0].count = placement.count();
  return bounds;
}

}  // namespace ndwindow
