// The working memory of the rolling kernels.
#pragma once

#include <utility>

#include "array/context.hpp"
#include "array/dtype.hpp"

namespace ndwindow {

/// What a kernel learned about a tile while it computed the results.
enum class Finding : uint8_t {
  kNone,
  kFiniteSums,    ///< No sum has overflowed, so the tile need not be searched for values that call for rescaling.
  kMissingCells,  ///< The tile was presumed complete and is not, so the results are void.
};

/// Elements in working memory. `data` is null after a failure.
struct Values {
  void* data = nullptr;
  DType dtype = DType::kFloat64;
  Offset plane = 0;          ///< With two inputs, from a cell of x to that of y.
  bool is_borrowed = false;  ///< They are the input itself, which must not be written.
  /// For a borrowed tile: a kernel may run as if no cell were missing, and look for NaN afterwards. The search is then
  /// cheap, because the kernel has brought the tile into the cache.
  bool is_presumed_complete = false;
  Finding finding = Finding::kNone;  ///< For results.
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
    void* taken = take_destination(dtype_of<T>());
    return taken != nullptr ? static_cast<T*>(taken) : next<T>(count);
  }

  /// `destination`, once, if it is of this dtype; else null.
  void* take_destination(DType dtype) {
    return destination.dtype == dtype ? std::exchange(destination.data, nullptr) : nullptr;
  }

  /// The tile of `cells` cells, as a stage that may be overwritten.
  Values owned(Values tile, Index cells) {
    if (!tile.is_borrowed) return tile;
    const Offset width = width_of(tile.dtype);
    auto* copy = next<std::byte>((cells + Stages::kSpare) * width);
    if (copy != nullptr) std::memcpy(copy, tile.data, static_cast<size_t>(cells * width));
    return {copy, tile.dtype};
  }

  /// The tile of `cells` cells in float64: itself, or the next stage.
  Values widened(Values tile, Index cells) {
    if (tile.dtype == DType::kFloat64) return tile;
    auto* wide = next<double>(cells);
    if (wide != nullptr) convert(tile.dtype, tile.data, DType::kFloat64, wide, static_cast<Offset>(cells));
    return {wide};
  }

  Context& context;
  /// Where `last` may put the results, to save copying them there. It has the spare room of a stage.
  Values destination;
  Stages values;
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
