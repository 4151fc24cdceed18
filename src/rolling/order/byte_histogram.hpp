// The OrderedSet of bytes.
#pragma once

#include <cstdint>

#include "rolling/order/ordered_set.hpp"

namespace ndwindow {

/// For uint8 values: a histogram with a cursor (T. Huang, G. Yang and G. Tang, "A fast two-dimensional median
/// filtering algorithm", 1979).
class ByteHistogram {
 public:
  using Value = uint8_t;

  bool reset(Context& context, SetMemory& memory, const uint8_t* tile, const Offset* offsets, Offset count) {
    counts_ = memory.members.get<Offset>(context, kValues + count / Offset{sizeof(Offset)} + 1);
    if (counts_ == nullptr) return false;
    values_ = reinterpret_cast<uint8_t*>(counts_ + kValues);
    for (Offset i = 0; i < count; ++i) values_[i] = tile[offsets[i]];
    std::fill_n(counts_, kValues, 0);
    cursor_ = below_ = size_ = 0;
    return true;
  }

  void add(Offset cell) { change(values_[cell], 1); }
  void remove(Offset cell) { change(values_[cell], -1); }
  Offset size() const { return size_; }

  [[gnu::always_inline]] double at(Offset rank) {
    while (rank < below_) below_ -= counts_[--cursor_];
    while (rank >= below_ + counts_[cursor_]) below_ += counts_[cursor_++];
    return static_cast<double>(cursor_);
  }
  [[gnu::always_inline]] double after(Offset rank) { return at(rank + 1); }

 private:
  static constexpr Offset kValues = 256;

  void change(Offset value, Offset by) {
    counts_[value] += by;
    below_ += value < cursor_ ? by : 0;
    size_ += by;
  }

  uint8_t* values_ = nullptr;
  Offset cursor_ = 0;
  Offset below_ = 0;
  Offset size_ = 0;
  Offset* counts_ = nullptr;
};

}  // namespace ndwindow
