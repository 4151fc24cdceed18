#include "rolling/slide.hpp"

namespace ndwindow {

PerAxis<Pass> passes_of(const Grid& grid) {
  PerAxis<Pass> passes;
  auto valid = static_cast<Offset>(grid.tile_cells());
  for (int axis = 0; axis < grid.rank(); ++axis) {
    if (grid.size[axis] == 1) continue;
    const auto pitch = static_cast<Offset>(grid.strides[axis]);
    const auto size = static_cast<Offset>(grid.size[axis]);
    valid -= (size - 1) * pitch;
    passes.push({valid / pitch, pitch, size});
  }
  if (passes.size() == 0) passes.push({1, valid, 1});
  return passes;
}

WidePass::WidePass(Workspace& space, Pass narrow, Offset lanes, Offset width, const void* narrow_in, void* narrow_out)
    : pass(narrow), in(narrow_in), out(narrow_out), narrow_out_(narrow_out), row_bytes_(narrow.pitch * width) {
  const Offset parts = lanes / std::gcd(lanes, narrow.pitch);
  const Offset rows = (narrow.rows + parts - 1) / parts;
  const Offset busy_lanes = (narrow.pitch + lanes - 1) / lanes * lanes;
  // Each part repeats a window's worth of rows, and the two rearrangements cost about half a pass.
  if (3 * narrow.pitch >= 2 * busy_lanes || 2 * rows < narrow.size || rows < 8) return;
  const Offset rows_in = rows + narrow.size - 1;
  std::byte* wide_in = space.scratch[0].get(space.context, Index{rows_in} * parts * row_bytes_);
  std::byte* wide_out = space.scratch[1].get(space.context, Index{rows} * parts * row_bytes_);
  if (!space.context.ok()) return;
  parts_ = parts;
  pass = {rows, parts * narrow.pitch, narrow.size};
  in = wide_in;
  out = wide_out;
  const Index bytes = row_bytes_;
  copy_block(wide_in, static_cast<const std::byte*>(narrow_in),
             CopyAxes::of({{rows_in, parts * bytes, bytes}, {parts, bytes, rows * bytes}}), row_bytes_);
}

void WidePass::put_back() const {
  if (parts_ == 1) return;
  const Index bytes = row_bytes_;
  copy_block(static_cast<std::byte*>(narrow_out_), static_cast<const std::byte*>(out),
             CopyAxes::of({{parts_, pass.rows * bytes, bytes}, {pass.rows, bytes, parts_ * bytes}}), row_bytes_);
}

}  // namespace ndwindow
