// Values so large or small that their sums or powers would leave float64's range. The rare tile that holds any is
// reduced again, scaled by powers of two, which changes no digit.
#pragma once

#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// Whether a float64 tile of `cells` cells (in each plane) holds a finite value that the statistic cannot take as it
/// is.
bool has_extremes(const Statistic& statistic, Values tile, Offset cells);

/// Gives the float64 results of a tile, which is the latest stage of the workspace, or null after a failure.
class TileKernel {
 public:
  virtual double* reduce(Values tile) const = 0;

 protected:
  ~TileKernel() = default;
};

/// The first `count` results of `kernel`, right wherever float64 can hold them, as the latest stage.
double* reduce_rescaled(Workspace& space, const Statistic& statistic, Values tile, Offset cells, Offset count,
                        const TileKernel& kernel);

/// Gives `reduce(tile)`, as a TileKernel would. If the tile has extremes it is called several times, on scaled copies.
template <class Reduce>
double* reduce_at_any_magnitude(Workspace& space, const Statistic& statistic, Values tile, Offset cells, Offset count,
                                Reduce reduce) {
  struct Kernel final : TileKernel {
    Reduce* given;
    explicit Kernel(Reduce* function) : given(function) {}
    [[gnu::noinline]] double* reduce(Values scaled) const override { return (*given)(scaled); }
  };
  const Kernel kernel(&reduce);
  return has_extremes(statistic, tile, cells) ? reduce_rescaled(space, statistic, tile, cells, count, kernel)
                                              : kernel.reduce(tile);
}

}  // namespace ndwindow
