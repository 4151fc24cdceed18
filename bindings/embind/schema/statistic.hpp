// What to compute over each window.
#pragma once

#include "rolling/fixed/footprint.hpp"
#include "rolling/ops/missing.hpp"
#include "rolling/ops/pivots.hpp"
#include "rolling/statistic.hpp"
#include "schema/array.hpp"

namespace ndwindow::schema {

NDWINDOW_ENUM(Family, kMergeable, kOrder, kWeighted);
NDWINDOW_ENUM(Gives, kValue, kNumber, kPosition);
NDWINDOW_TABLE(Reducer, kReducerTraits, reducer, family, gives, inputs, needs_one_axis, options, takes_footprint,
               ignores_offset);
NDWINDOW_ENUM(Interpolation, kLinear, kLower, kHigher, kMidpoint, kNearest);
NDWINDOW_ENUM(Ties, kAverage, kMin, kMax);
NDWINDOW_ENUM(NamedFootprint, kDisk, kCross);
NDWINDOW_STRUCT(Statistic, reducer, min_periods, ddof, q, interpolation, weights, position_axis, first_position, empty,
                other, missing, footprint, ties, pct, cells_after_ranked, ranks_own_row, ticks_per_unit);

NDWINDOW_KERNEL(draw_footprint, name, size, flags);
NDWINDOW_KERNEL(copy_results, from, to, empty);
NDWINDOW_KERNEL(copy_marking_missing, x, missing, to);
NDWINDOW_KERNEL(exceeds_float64, x);
NDWINDOW_KERNEL(distances_to_pivots, x, series_rank, group_offsets, missing, distances);

}  // namespace ndwindow::schema
