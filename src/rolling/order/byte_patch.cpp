#include "rolling/order/byte_patch.hpp"

#include <bit>

#include "simd.hpp"

namespace ndwindow {

bool BytePatch::read(Workspace& space, Values corner, const PatchSide& rows, const PatchSide& columns) {
  down = rows;
  across = columns;
  bytes = static_cast<const uint8_t*>(corner.data);
  gaps = nullptr;
  bucket_size_ = 0;
  if (corner.dtype == DType::kUint8) return true;

  const auto* values = static_cast<const double*>(corner.data);
  const Offset height = down.extent();
  const Offset width = across.extent();
  const Offset cells = height * width;
  auto* offsets = space.offsets.get<Offset>(space.context, cells);
  auto* codes = space.face.get<uint8_t>(space.context, Index{2} * cells);
  rows_ = space.partials.get<uint16_t>(space.context, Index{2} * cells);
  if (!space.context.ok()) return false;
  list_offsets(Dims::of({height, width}), Dims::of({down.pitch, across.pitch}), offsets);
  bytes = codes;
  columns_ = rows_ + cells;
  down.pitch = width;
  across.pitch = 1;

  bool are_bytes = true;
  for (Offset cell = 0; cell < cells; ++cell) {
    const double value = values[offsets[cell]];
    const bool is_missing = std::isnan(value);
    // Adding 2^52 leaves a rounded number in the low bits.
    codes[cell] = is_missing ? UINT8_MAX : static_cast<uint8_t>(std::bit_cast<uint64_t>(value + 0x1p52));
    codes[cells + cell] = static_cast<uint8_t>(is_missing);
    if (is_missing) {
      gaps = codes + cells;
    } else if (std::bit_cast<uint64_t>(value) != std::bit_cast<uint64_t>(static_cast<double>(codes[cell]))) {
      are_bytes = false;
    }
  }
  if (are_bytes) return true;

  if (!ranking_.sort(space.context, values, offsets, cells, Ranking::Equals::kDiffer)) return false;
  bucket_size_ = ranking_.count / (UINT8_MAX + 1) + 1;
  for (Offset row = 0, cell = 0; row < height; ++row) {
    for (Offset column = 0; column < width; ++column, ++cell) {
      const uint32_t rank = ranking_.ranks[cell];
      if (rank == Ranking::kMissing) continue;
      codes[cell] = static_cast<uint8_t>(rank / static_cast<uint32_t>(bucket_size_));
      rows_[rank] = static_cast<uint16_t>(row);
      columns_[rank] = static_cast<uint16_t>(column);
    }
  }
  return true;
}

double BytePatch::value_in_bucket(Offset bucket, Offset rank, Offset row, Offset column) const {
  const auto splat = [](Offset value) { return simd::splat(static_cast<uint16_t>(value)); };
  const auto top = splat(row);
  const auto left = splat(column);
  const auto last_row = splat(down.size - 1);
  const auto last_column = splat(across.size - 1);
  // A coordinate before the window wraps round to a large one.
  const auto inside = [&](Offset at) {
    return (simd::load(rows_ + at) - top <= last_row) & (simd::load(columns_ + at) - left <= last_column);
  };
  constexpr Offset kLanes = simd::kLanes<uint16_t>;
  for (Offset at = bucket * bucket_size_;; at += 2 * kLanes) {
    uint32_t members = simd::top_bits(inside(at), inside(at + kLanes));
    if (rank < std::popcount(members)) {
      for (; rank > 0; --rank) members &= members - 1;
      return ranking_.values[at + std::countr_zero(members)];
    }
    rank -= std::popcount(members);
  }
}

}  // namespace ndwindow
