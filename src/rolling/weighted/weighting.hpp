// Windows whose cells have weights: Σw·v, or Σw·v / Σw, over the cells that are not missing.
#pragma once

#include "rolling/scan/grid.hpp"
#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

class Weighting {
 public:
  /// The statistic is of Family::kWeighted, and `size` is a window's on every axis of a tile.
  Weighting(Workspace& space, const Statistic& statistic, const Dims& size, DType result_dtype);

  /// Whether a tile may be float32: the results are, and the filter is so short that float32 sums are accurate enough.
  bool takes_singles() const { return single_weights_ != nullptr; }

  /// The results of a tile, laid out as scan/grid.hpp says. The tile is the latest stage, and may be overwritten.
  Values reduce(const Grid& grid, Values tile);

 private:
  /// `largest` is the size of the largest weight.
  void prepare_mean(const Dims& size, double largest);
  void prepare_singles(const Dims& size);
  /// Notes the weights as a product of one list for each axis, if they are one.
  void try_factoring(const Dims& size);
  /// Whether the tile is weighed an axis at a time.
  bool is_factored(const Grid& grid) const;
  /// Σw·v / divisor over all cells, as the latest of `stages`. `weights` are the factors, if it is factored.
  template <class T>
  T* weigh(const Grid& grid, Stages& stages, const T* in, const T* weights, T divisor);
  double* weigh_doubles(const Grid& grid, Stages& stages, const double* in, double divisor);
  double* mean_skipping(const Grid& grid, double* values);

  Workspace& space_;
  const Statistic& statistic_;
  Buffer memory_;
  double* weights_ = nullptr;  ///< Row-major, less those that a footprint leaves out.
  Offset count_ = 0;           ///< Of `weights_`.
  double total_ = 0;           ///< The sum of the weights, for a mean.
  /// A list of weights for each windowed axis in turn, if the window's weights are their outer product; else null.
  const double* factors_ = nullptr;
  Buffer singles_;
  const float* single_weights_ = nullptr;  ///< The factors, or without them the weights. Those of a mean add up to 1.
  Stages totals_;
};

}  // namespace ndwindow
