// The mean of float64 tiles in which no cell has to be skipped.
#include "rolling/fast/kernels.hpp"
#include "rolling/fast/vector_slide.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// Up to this size, checking each window as it is summed costs less than probing for flat ones.
constexpr Offset kShortMean = 9;

[[gnu::noinline]] Finding short_means(const double* in, double* out, Pass pass) {
  constexpr size_t kVectors = 4;
  const auto size = static_cast<double>(pass.size);
  const Offset last = (pass.size - 1) * pass.pitch;
  simd::F64 all_sums{};
  for (const double* end = in + pass.results(); in < end; in += 2 * kVectors, out += 2 * kVectors) {
    simd::F64 means[kVectors];
    simd::Mask<double> ends_match{};
    const double* cells = in + last;
    simd::unroll<kVectors>([&](Offset k) {
      const simd::F64 first = simd::load(in + 2 * k);
      const simd::F64 final = simd::load(cells + 2 * k);
      means[k] = first + final;
      ends_match |= first == final;
    });
    while ((cells -= pass.pitch) != in) {
      simd::unroll<kVectors>([&](Offset k) { means[k] += simd::load(cells + 2 * k); });
    }
    all_sums += (means[0] + means[1]) + (means[2] + means[3]);
    simd::unroll<kVectors>([&](Offset k) { simd::store(out + 2 * k, means[k] / size); });
    if (!simd::any(ends_match)) continue;

    simd::Mask<double> varies[kVectors] = {};
    for (cells = in + last; cells != in; cells -= pass.pitch) {
      simd::unroll<kVectors>([&](Offset k) { varies[k] |= simd::load(cells + 2 * k) != simd::load(in + 2 * k); });
    }
    simd::unroll<kVectors>([&](Offset k) {
      simd::store(out + 2 * k, simd::select(varies[k], simd::load(out + 2 * k), simd::load(in + 2 * k)));
    });
  }
  return vectors::finding_of(all_sums);
}

/// Calls `visit(first, count)` for stretches of the windows of a pass that hold one value throughout, `pitch` apart,
/// until it gives false. Each window holds one of the pairs of cells that are probed, so most cells are never read.
template <class Visit>
void for_each_flat_stretch(const double* tile, Pass pass, Visit visit) {
  const Offset pitch = pass.pitch;
  const Offset gap = std::max<Offset>(pass.size / 4, 1);
  const Offset spacing = pass.size - gap;
  for (Offset row = spacing - 1; pass.size > 1 && row < pass.rows + spacing - 1; row += spacing) {
    for (const double *probe = tile + row * pitch, *end = probe + pitch; probe != end; ++probe) {
      if (probe[gap * pitch] != *probe || *probe == 0) continue;
      // This probe answers for the windows that start at its row and the spacing - 1 before it.
      const Offset reach = std::min(pass.size, pass.rows + pass.size - 1 - row);
      Offset before = 0;
      Offset from = 1;
      while (before < spacing - 1 && probe[-(before + 1) * pitch] == *probe) ++before;
      while (from < reach && probe[from * pitch] == *probe) ++from;
      const Offset count = before + from - pass.size + 1;
      if (count > 0 && !visit(probe - tile - before * pitch, count)) return;
    }
  }
}

}  // namespace

std::optional<Values> complete_mean(Workspace& space, const Grid& grid, Values tile) {
  const auto* values = static_cast<const double*>(tile.data);
  const PerAxis<Pass> passes = passes_of(grid);
  const Pass pass = passes[0];
  if (passes.size() == 1 && pass.size > 1 && pass.size <= kShortMean) {
    auto* out = space.last<double>(pass.results());
    return Values{.data = out, .finding = out == nullptr ? Finding::kNone : short_means(values, out, pass)};
  }
  // Several passes overwrite the tile, so then it is searched for flat windows first, and declined if it has any.
  Values means;
  if (passes.size() == 1) means = complete_sum(space, grid, static_cast<double>(pass.size), tile);
  bool gave_up = false;
  for_each_flat_stretch(values, pass, [&](Offset first, Offset count) {
    gave_up = means.data == nullptr;
    for (Offset i = 0; i < count && !gave_up; ++i)
      static_cast<double*>(means.data)[first + i * pass.pitch] = values[first];
    return !gave_up;
  });
  if (gave_up) return std::nullopt;
  return passes.size() == 1 ? means : complete_sum(space, grid, static_cast<double>(grid.window_cells()), tile);
}

}  // namespace ndwindow
