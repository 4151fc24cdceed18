// Positions, and short lists with one entry per axis.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>

namespace ndwindow {

/// A position or count in an array or file: 64 bits even where pointers have 32.
using Index = int64_t;
/// A position or count within working memory.
using Offset = std::ptrdiff_t;

inline constexpr int kMaxRank = 16;
/// The largest length or position: JavaScript's largest safe integer.
inline constexpr Index kMaxIndex = (Index{1} << 53) - 1;
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A list of at most kMaxRank plain values, on the stack.
template <class T>
class PerAxis {
 public:
  PerAxis() {}  // NOLINT(modernize-use-equals-default): this way `PerAxis{}` does not clear the unused entries.
  PerAxis(int count, const T& value) : size_(count) {
    assert(count >= 0 && count <= kMaxRank);
    std::fill_n(items_, count, value);
  }
  static PerAxis of(std::initializer_list<T> values) {
    PerAxis list;
    for (const T& value : values) list.push(value);
    return list;
  }

  int size() const { return size_; }
  T& operator[](Index axis) {
    assert(axis >= 0 && axis < size_);
    return items_[axis];
  }
  const T& operator[](Index axis) const {
    assert(axis >= 0 && axis < size_);
    return items_[axis];
  }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  T& back() {
    assert(size_ > 0);
    return items_[size_ - 1];
  }

  void push(const T& value) {
    assert(size_ < kMaxRank);
    items_[size_++] = value;
  }
  T pop() {
    assert(size_ > 0);
    return items_[--size_];
  }
  /// Removes one entry and gives it.
  T take(int axis) {
    const T value = (*this)[axis];
    for (--size_; axis < size_; ++axis) items_[axis] = items_[axis + 1];
    return value;
  }
  /// Adds an entry to a list that is sorted by `precedes`, after its equals.
  template <class Precedes>
  void insert_sorted(const T& value, Precedes precedes) {
    assert(size_ < kMaxRank);
    int at = size_++;
    for (; at > 0 && precedes(value, items_[at - 1]); --at) items_[at] = items_[at - 1];
    items_[at] = value;
  }
  bool operator==(const PerAxis& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

 private:
  int size_ = 0;
  T items_[kMaxRank];
};

using Dims = PerAxis<Index>;

/// The product of non-negative numbers. It stops growing just above kMaxIndex instead of overflowing.
Index product(const Dims& dims);
Index dot(const Dims& a, const Dims& b);
/// The strides of a row-major array whose elements are `unit` apart.
Dims dense_strides(const Dims& shape, Index unit = 1);
/// Steps `index` through `shape` in row-major order. After the last it is back at zero, and the result is false.
bool advance(Dims& index, const Dims& shape);
/// Writes index · strides for every index of a non-empty `shape`, in row-major order.
template <class T>
void list_offsets(const Dims& shape, const Dims& strides, T* offsets) {
  Offset count = 1;
  offsets[0] = 0;
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    const auto grown = static_cast<Offset>(count * shape[axis]);
    const auto stride = static_cast<T>(strides[axis]);
    if (count == 1) {
      // The loop below would wait for each of its own stores.
      for (Offset i = 1; i < grown; ++i) offsets[i] = i * stride;
    } else {
      for (Offset i = count; i < grown; ++i) offsets[i] = offsets[i - count] + stride;
    }
    count = grown;
  }
}

// Division that rounds the same way on both sides of zero. The divisor is positive.
inline Index floor_div(Index a, Index b) {
  assert(b > 0);
  return b == 1 ? a : a / b - static_cast<Index>(a % b < 0);
}
inline Index ceil_div(Index a, Index b) { return -floor_div(-a, b); }
inline Index floor_mod(Index a, Index b) { return a - floor_div(a, b) * b; }

/// The positions from `start` up to, and without, `stop`.
struct Range {
  Index start = 0;
  Index stop = 0;

  Index length() const { return stop - start; }
  bool empty() const { return stop <= start; }
};

/// The i below `count` for which first + i · delta lies in `range`. `delta` may have any sign.
Range steps_within(Index first, Index delta, Index count, Range range);

}  // namespace ndwindow
