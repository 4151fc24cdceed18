// Putting windows and patches back.
#pragma once

#include "fold/fold.hpp"
#include "fold/layers.hpp"
#include "fold/stitch.hpp"
#include "schema/patches.hpp"

namespace ndwindow::schema {

NDWINDOW_ENUM(Reduce, kSum, kMean, kMin, kMax, kWola);
NDWINDOW_STRUCT(Blend, reduce, boundaries, weights, empty, fills_holes, may_overflow);
NDWINDOW_STRUCT(FoldAxis, windows, window_axis, cell_axis);
NDWINDOW_STRUCT(Stitching, totals, cover);

/// What the caller needs to know to make a blank Stitching.
struct BlankStitching {
  double total;
  bool needs_cover;
};
NDWINDOW_COLD_RESULT(BlankStitching, total, needs_cover);
inline BlankStitching blank_stitching(const Blend& blend) { return {blend.initial(), blend.needs_cover()}; }

NDWINDOW_KERNEL(fold, w, axes, blend, out);
NDWINDOW_KERNEL(fold_add, w, axes, blend, state);
NDWINDOW_KERNEL(blank_stitching, blend);
NDWINDOW_KERNEL(stitch_add, patches, placement, blend, state);
NDWINDOW_KERNEL(stitch_finish, blend, state, out);
NDWINDOW_KERNEL(blend_layers, earlier, last, starts, axes, blend, out);

}  // namespace ndwindow::schema
