// The Op of any mergeable statistic of one input, behind one interface. A scan over it is compiled once, and not once
// for each Op, at the price of an indirect call for each cell.
#pragma once

#include "rolling/statistic.hpp"
#include "simd.hpp"

namespace ndwindow {

/// A cell or a result is one vector: two float64 columns, or the Wide of one integer column. A state is `vectors()`
/// vectors in a row.
///
/// A state outlives the cells that it was made from, so it cannot be reduced again at another scale as a tile can
/// (ops/magnitudes.hpp). Instead its first vector is the power of two by which each lane's values were multiplied.
class AnyOp {
 public:
  using Vec = simd::F64;
  static constexpr Offset kMostVectors = 7;

  /// With `is_exact` the cells are Wide.
  AnyOp(const Statistic& statistic, bool is_exact);

  Offset vectors() const { return 1 + methods_->vectors; }
  void lift(Vec cell, Vec* state) const;
  /// `merged` may be one of the two.
  void merge(const Vec* earlier, const Vec* later, Vec* merged) const;
  Vec finish(const Vec* state) const;

 private:
  /// Those of one Op, on its own State.
  struct Methods {
    Offset vectors;
    void (*lift)(const void* op, const void* cell, void* state);
    void (*merge)(const void* op, const void* earlier, const void* later, void* merged);
    void (*finish)(const void* op, const void* state, void* result);
    void (*multiply)(void* state, Vec factor);
  };

  template <class Op>
  void adopt(const Op& given);
  void shrink(const Vec* state, Vec scale, Vec* shrunk) const;

  alignas(Vec) std::byte op_[6 * sizeof(Vec)];
  const Methods* methods_;
  Powers powers_;
};

}  // namespace ndwindow
