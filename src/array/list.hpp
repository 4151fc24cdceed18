// Buffered access to 1-D arrays, for lists that are walked in order: offsets, times, ids.
#pragma once

#include <cassert>

#include "array/io.hpp"

namespace ndwindow {

/// Reads single elements of a 1-D array as T. It fetches a block at a time, so ascending positions are cheap.
template <class T>
class ListReader {
 public:
  ListReader(Context& context, const Array& list) : context_(context), list_(list) {}

  Index size() const { return list_.shape[0]; }
  /// Element `index`, which is below size(). After a failure it is 0.
  T operator[](Index index) {
    assert(index >= 0 && index < size());
    if (index < held_.start || index >= held_.stop) fetch(index);
    return block_[index - held_.start];
  }

 private:
  static constexpr Index kBlock = 512;

  [[gnu::noinline]] void fetch(Index index) {
    held_ = {index, std::min(index + kBlock, size())};
    read(context_, list_.rows(index, held_.length()), dtype_of<T>(), block_);
    if (!context_.ok()) std::fill_n(block_, kBlock, T{0});
  }

  Context& context_;
  const Array& list_;
  Range held_;
  T block_[kBlock];
};

/// Fills a 1-D array from its start. More elements than its shape allows are a failure. The last ones are written
/// when the writer goes out of scope.
template <class T>
class ListWriter {
 public:
  ListWriter(Context& context, const Array& list) : context_(context), list_(list) {}
  ListWriter(const ListWriter&) = delete;
  ListWriter& operator=(const ListWriter&) = delete;
  ~ListWriter() { flush(); }

  /// The number of elements pushed.
  Index size() const { return written_ + held_; }
  void push(T value) {
    block_[held_++] = value;
    if (held_ == kBlock) flush();
  }
  /// Pushes first + i · step for each i below `count`.
  void push_spaced(Index first, Index step, Index count) {
    while (count > 0) {
      const auto some = static_cast<Offset>(std::min<Index>(count, kBlock - held_));
      for (T *to = block_ + held_, *end = to + some; to != end; ++to, first += step) *to = static_cast<T>(first);
      count -= some;
      held_ += some;
      if (held_ == kBlock) flush();
    }
  }

 private:
  static constexpr Offset kBlock = 8192 / sizeof(T);

  [[gnu::noinline]] void flush() {
    if (size() > list_.shape[0]) context_.fail(Status::kTooLarge);
    write(context_, list_.rows(written_, held_), dtype_of<T>(), block_);
    written_ += held_;
    held_ = 0;
  }

  Context& context_;
  const Array& list_;
  Index written_ = 0;
  Offset held_ = 0;
  T block_[kBlock];
};

}  // namespace ndwindow
