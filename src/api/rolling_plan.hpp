// The arguments of `rolling` once they are checked, and what every reducer makes of them.
#pragma once

#include "api/geometry.hpp"
#include "api/rolling_groups.hpp"

namespace ndw::detail {

struct RollingPlan {
  Layout x;
  WindowSize window;
  core::PerAxis<core::AxisWindows> placed;
  Shape shape;  ///< Of a result.
  Index min_periods = 1;
  Index cells_after_ranked = 0;  ///< How many cells of a window follow the one that its result lines up with.
  core::Outside outside;         ///< With a float64 fill.
  std::optional<core::Scalar> missing;
  std::optional<OwnedArray> footprint;  ///< As `read_footprint` gives it.
  std::optional<Grouping> grouping;

  /// Throws unless one axis is windowed. `what` names the thing that needs it.
  void check_one_axis(const ApiCall& call, const std::string& what) const;
  /// `outside` with a fill of this type, which must hold it.
  core::Outside outside_as(const ApiCall& call, ElementType type) const;
  /// A statistic with all that the windows and the result's options decide, for a result of this type.
  core::Statistic statistic_for(const ApiCall& call, const ResultOptions& options, ElementType type) const;
  /// The memory of a result, which must not overlap x.
  Layout result_in(const ApiCall& call, const Output& out) const;
};

/// Throws if writing `result` could change the input of this name.
void check_apart(const ApiCall& call, const Layout& result, const std::string& name, const Layout& input);

}  // namespace ndw::detail
