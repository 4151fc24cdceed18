// The one place that picks the Op of a reducer.
#pragma once

#include <cstdlib>

#include "rolling/ops/covariance.hpp"
#include "rolling/ops/extreme.hpp"
#include "rolling/ops/first_last.hpp"
#include "rolling/ops/mean.hpp"
#include "rolling/ops/mean_by.hpp"
#include "rolling/ops/position.hpp"
#include "rolling/ops/rms.hpp"
#include "rolling/ops/shape.hpp"
#include "rolling/ops/sum.hpp"
#include "rolling/ops/variance.hpp"

namespace ndwindow {

/// Calls `use` with the Op, for float64 values, of a statistic of Family::kMergeable. `plane` is the tile's.
template <class Use>
auto with_op(const Statistic& statistic, Use use, Offset plane = 0) {
  switch (statistic.reducer) {
    case Reducer::kCount:
    case Reducer::kSum: return use(SumOp(statistic));
    case Reducer::kMean: return use(MeanOp(statistic));
    case Reducer::kVar:
    case Reducer::kStd: return use(MomentsOp(statistic));
    case Reducer::kMin:
    case Reducer::kMax: return use(ExtremeOp(statistic));
    case Reducer::kArgMin:
    case Reducer::kArgMax: return use(PositionOp(statistic));
    case Reducer::kFirst:
    case Reducer::kLast: return use(FirstLastOp(statistic));
    case Reducer::kRms: return use(RmsOp(statistic));
    case Reducer::kSkew:
    case Reducer::kKurt: return use(ShapeOp(statistic));
    case Reducer::kCov:
    case Reducer::kCorr:
    case Reducer::kSlope: return use(CovarianceOp(statistic, plane));
    case Reducer::kMeanBy: return use(MeanByOp(statistic, plane));
    case Reducer::kQuantile:
    case Reducer::kRank:
    case Reducer::kMad:
    case Reducer::kMode:
    case Reducer::kWeightedMean:
    case Reducer::kDot: break;
  }
  std::abort();
}

}  // namespace ndwindow
