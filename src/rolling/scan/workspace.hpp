// The working memory of the rolling kernels.
#pragma once

#include <utility>

#include "array/context.hpp"
#include "array/dtype.hpp"

namespace ndwindow {

/// Elements in working memory. `data` is null after a failure.
struct Values {
  void* data = nullptr;
  DType dtype = DType::kFloat64;
  Offset plane = 0;          ///< With two inputs, from a cell of x to that of y.
  bool is_borrowed = false;  ///< They are the input itself, which must not be written.
};

/// A chain of arrays, each computed from the one before.
class Stages {
 public:
  /// Elements after each array that kernels may read and overwrite.
  static constexpr Index kSpare = 512;

  /// Room for the next array. The one before stays valid too.
  template <class T>
  T* next(Context& context, Index count) {
    return buffers_[turn_ ^= 1].get<T>(context, count + kSpare);
  }

 private:
  Buffer buffers_[2];
  int turn_ = 0;
};

/// The working memory of the kernels, kept from tile to tile.
struct Workspace {
  explicit Workspace(Context& call) : context(call) {}

  /// The next stage on the way from a tile to its results.
  template <class T>
  T* next(Index count) {
    return values.next<T>(context, count);
  }

  /// The stage that holds a tile's results.
  template <class T>
  T* last(Index count) {
    const bool fits = destination.data != nullptr && destination.dtype == dtype_of<T>();
    return fits ? static_cast<T*>(std::exchange(destination.data, nullptr)) : next<T>(count);
  }

  /// The tile of `cells` cells, as a stage that may be overwritten.
  Values owned(Values tile, Index cells) {
    if (!tile.is_borrowed) return tile;
    const Offset width = width_of(tile.dtype);
    auto* copy = next<std::byte>((cells + Stages::kSpare) * width);
    if (copy != nullptr) std::memcpy(copy, tile.data, static_cast<size_t>(cells * width));
    return {copy, tile.dtype};
  }

  Context& context;
  /// Where `last` may put the results, to save copying them there. It has the spare room of a stage.
  Values destination;
  Stages values;
  /// A kernel of plain sums sets this if it has seen that all of them are finite, which spares a search for extremes.
  bool are_sums_finite = false;
  bool has_met_nan = false;  ///< In an earlier tile, which makes it likely in this one.
  /// Null, or a byte for each cell of a fixed window, row-major: 0 where the cell is left out.
  const uint8_t* footprint = nullptr;
  Index footprint_cells = 0;  ///< How many are not left out.

  // A kernel may use these until it returns.
  Stages counts;       ///< Of the values in each window, beside `values`.
  Buffer suffixes;     ///< The states that a scan keeps for one block.
  Buffer partials;     ///< Groups of a few cells, combined.
  Buffer joined_rows;  ///< Each row combined with those that follow it.
  Buffer offsets;      ///< Of cells in a tile.
  Buffer face;         ///< The offsets of the cells that enter a window with each step.
  Buffer tallies;      ///< Flags or histograms.
};

}  // namespace ndwindow
