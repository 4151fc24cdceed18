// What to compute over each window.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "array/table.hpp"

namespace ndwindow {

enum class Reducer : uint8_t {
  kCount,
  kSum,
  kMean,
  kVar,
  kStd,
  kMin,
  kMax,
  kArgMin,
  kArgMax,
  kQuantile,
  kDot,
  kFirst,
  kLast,
  kRms,
  kSkew,
  kKurt,
  kCov,
  kCorr,
  kRank,
  kMad,
  kMode,
  kWeightedMean,
  kMeanBy,
  kSlope,
};

/// Which kernels compute a reducer.
enum class Family : uint8_t {
  kMergeable,  ///< The states of adjacent stretches merge, so it has an Op.
  kOrder,      ///< It asks a question of the window's sorted values.
  kWeighted,   ///< Each cell of a fixed window has a weight.
};

/// What a reducer's result is, which decides its dtype and what a fill must fit.
enum class Gives : uint8_t {
  kValue,     ///< In the unit of the data: float32 for float32, else float64.
  kNumber,    ///< A count or a ratio, of that dtype too.
  kPosition,  ///< A position on the windowed axis, in float64.
};

/// How a reducer treats the size of its values, from which ops/magnitudes.hpp keeps it within float64's range.
struct Powers {
  int highest = 0;  ///< The highest power of the values that it adds up; 0 if it only compares them.
  int result = 0;   ///< Multiplying x by c multiplies the result by c to this power.
  int of_y = 0;     ///< The same for y.
};

/// The build hands this table to the TypeScript, which checks arguments by it.
struct ReducerTraits {
  Reducer reducer;
  const char* name;  ///< In JavaScript.
  Family family;
  Gives gives;
  Powers powers = {};
  int inputs = 1;  ///< How many arrays it reads.
  bool needs_one_axis = false;
  const char* options = "";  ///< JavaScript's names of the options that it uses, with spaces between.
  bool takes_footprint = true;
  bool ignores_offset = false;  ///< Whether adding one number to all values of an input leaves the result as it is.
};

inline constexpr ReducerTraits kReducerTraits[] = {
    {Reducer::kCount, "count", Family::kMergeable, Gives::kNumber},
    {Reducer::kSum, "sum", Family::kMergeable, Gives::kValue, {1, 1}},
    {Reducer::kMean, "mean", Family::kMergeable, Gives::kValue, {1, 1}},
    {Reducer::kVar, "var", Family::kMergeable, Gives::kValue, {2, 2}, 1, false, "ddof", true, true},
    {Reducer::kStd, "std", Family::kMergeable, Gives::kValue, {2, 1}, 1, false, "ddof", true, true},
    {Reducer::kMin, "min", Family::kMergeable, Gives::kValue},
    {Reducer::kMax, "max", Family::kMergeable, Gives::kValue},
    {Reducer::kArgMin, "argmin", Family::kMergeable, Gives::kPosition, {}, 1, true, "", false, true},
    {Reducer::kArgMax, "argmax", Family::kMergeable, Gives::kPosition, {}, 1, true, "", false, true},
    {Reducer::kFirst, "first", Family::kMergeable, Gives::kValue, {}, 1, true},
    {Reducer::kLast, "last", Family::kMergeable, Gives::kValue, {}, 1, true},
    {Reducer::kRms, "rms", Family::kMergeable, Gives::kValue, {2, 1}},
    {Reducer::kSkew, "skew", Family::kMergeable, Gives::kNumber, {3, 0}, 1, false, "", true, true},
    {Reducer::kKurt, "kurt", Family::kMergeable, Gives::kNumber, {4, 0}, 1, false, "", true, true},
    {Reducer::kCov, "cov", Family::kMergeable, Gives::kNumber, {2, 1, 1}, 2, false, "ddof", true, true},
    {Reducer::kCorr, "corr", Family::kMergeable, Gives::kNumber, {2, 0}, 2, false, "", true, true},
    {Reducer::kSlope, "slope", Family::kMergeable, Gives::kNumber, {2, 1, -1}, 2, true, "", true, true},
    {Reducer::kMeanBy, "meanBy", Family::kMergeable, Gives::kValue, {2, 1, 0}, 2},
    {Reducer::kQuantile, "quantile", Family::kOrder, Gives::kValue, {}, 1, false, "method"},
    {Reducer::kRank, "rank", Family::kOrder, Gives::kNumber, {}, 1, true, "ties pct", false, true},
    {Reducer::kMad, "mad", Family::kOrder, Gives::kValue, {}, 1, false, "", true, true},
    {Reducer::kMode, "mode", Family::kOrder, Gives::kValue},
    {Reducer::kDot, "dot", Family::kWeighted, Gives::kValue, {1, 1}},
    {Reducer::kWeightedMean, "weightedMean", Family::kWeighted, Gives::kValue, {1, 1}},
};

/// The rows by the value of their Reducer, whatever order the table has.
inline constexpr auto kTraitsByReducer = indexed_by(kReducerTraits, &ReducerTraits::reducer);

constexpr const ReducerTraits& traits_of(Reducer reducer) { return kTraitsByReducer[static_cast<size_t>(reducer)]; }

/// NumPy's methods of the same names.
enum class Interpolation : uint8_t { kLinear, kLower, kHigher, kMidpoint, kNearest };

/// The rank that equal values share: the mean, the least or the greatest of theirs.
enum class Ties : uint8_t { kAverage, kMin, kMax };

/// NaN in the data is missing.
struct Statistic {
  Reducer reducer = Reducer::kSum;
  Index min_periods = 1;  ///< A window with fewer values gives NaN, except from kCount. At least 1.
  double ddof = 1;        ///< For kVar, kStd and kCov.
  double q = 0.5;         ///< For kQuantile, as is `interpolation`.
  Interpolation interpolation = Interpolation::kLinear;
  std::optional<Array> weights;    ///< For Family::kWeighted: the window's size on every axis of the data.
  int position_axis = 0;           ///< For kArgMin, kArgMax and kSlope: the one windowed axis.
  Index first_position = 0;        ///< The position that they give for the first cell of that axis.
  std::optional<Scalar> empty;     ///< What to write for NaN.
  std::optional<Array> other;      ///< For two inputs: y, in the shape of x. A cell counts where both have a value.
  std::optional<Scalar> missing;   ///< A value of x or y that is missing too. It is rounded to a float dtype of theirs.
  std::optional<Array> footprint;  ///< For fixed windows, laid out as `weights`: its zeros leave cells out.
  Ties ties = Ties::kAverage;      ///< For kRank.
  bool pct = false;                ///< For kRank: whether to divide by the count.
  Index cells_after_ranked = 0;    ///< For kRank: how many cells of a window follow the one that is ranked.
  bool ranks_own_row = false;      ///< For kRank over ranges, in place of that: window i ranks row i, which it holds.
  /// For kSlope over ranges. Above 0, `other` is the times of the rows, which `missing` does not apply to, and the
  /// result is the change in this many of their ticks. Over other windows kSlope may have no `other`, and is then
  /// against the places along `position_axis`.
  double ticks_per_unit = 0;

  Family family() const { return traits_of(reducer).family; }
  /// Whether a tile has a second plane, for y.
  bool is_paired() const { return traits_of(reducer).inputs == 2; }
  bool is_against_time() const { return ticks_per_unit > 0; }
  bool is_extreme() const { return reducer == Reducer::kMin || reducer == Reducer::kMax; }
  bool is_position() const { return traits_of(reducer).gives == Gives::kPosition; }
};

}  // namespace ndwindow
