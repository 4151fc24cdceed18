#include "rolling/ops/exact.hpp"

#include "array/io.hpp"
#include "rolling/scan/block_scan.hpp"
#include "simd.hpp"

namespace ndwindow {

bool needs_exact(const Statistic& statistic, DType from, DType to, Index cells) {
  if (!is_integer(from) || !is_integer(to)) return false;
  const bool is_wide = width_of(from) == 8;
  if (statistic.reducer == Reducer::kSum) return is_wide || cells > (kMaxIndex >> 8 * width_of(from));
  return statistic.is_extreme() && is_wide;
}

Scalar neutral(Reducer reducer, DType dtype) {
  if (reducer == Reducer::kSum) return Scalar::of(0.0).as(exact_dtype(dtype));
  return Scalar::of(reducer == Reducer::kMin ? kInfinity : -kInfinity).as(exact_dtype(dtype));
}

Wide* widened(Workspace& space, Values tile, Index count) {
  auto* wide = space.next<Wide>(count);
  const auto* bits = static_cast<const uint64_t*>(tile.data);
  for (Offset i = 0; i < count && wide != nullptr; ++i) {
    wide[i] = tile.dtype == DType::kUint64 ? Wide{bits[i]} : Wide{static_cast<int64_t>(bits[i])};
  }
  return wide;
}

Wide* slide_exact(Workspace& space, const Grid& grid, Reducer reducer, Wide* tile) {
  for (const Pass& pass : passes_of(grid)) {
    auto* out = space.next<Wide>(pass.results());
    if (out != nullptr) scan_blocks(space, ExactOp{reducer}, tile, out, pass);
    tile = out;
  }
  return space.context.ok() ? tile : nullptr;
}

void write_exact(Context& context, const Array& out, Wide* results, const std::optional<Scalar>& empty) {
  const DType dtype = exact_dtype(out.dtype);
  const Wide least = dtype == DType::kUint64 ? Wide{0} : Wide{INT64_MIN};
  const Wide most = dtype == DType::kUint64 ? Wide{UINT64_MAX} : Wide{INT64_MAX};
  const auto empty_bits = empty ? simd::load_as<uint64_t>(empty->as(dtype).bytes) : 0;
  auto* narrow = reinterpret_cast<std::byte*>(results);
  for (Offset i = 0, count = static_cast<Offset>(out.size()); i < count; ++i) {
    const Wide value = results[i];
    if (value == kNoResult && !empty) return context.fail(Status::kNanInInteger);
    const Wide capped = value > most ? most : value;
    const auto bits = static_cast<uint64_t>(capped < least ? least : capped);
    simd::store(narrow + i * sizeof(bits), value == kNoResult ? empty_bits : bits);
  }
  write(context, out, dtype, narrow);
}

}  // namespace ndwindow
