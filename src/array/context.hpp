// Failure and working memory. The core never throws: the first failure is kept in a Context, reads and writes do
// nothing from then on, and loops end when they see it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "array/dims.hpp"

namespace ndwindow {

enum class Status : uint8_t {
  kOk,
  kOutOfMemory,
  kStorageFailed,
  kTooLarge,        ///< A length or position is beyond its limit.
  kWindowTooLarge,  ///< `detail` is the number of cells.
  kEmptyAxis,       ///< A boundary other than constant was read from an empty axis.
  kNanInInteger,
  kBadValue,  ///< An element of a list of coordinates, offsets or times is not allowed; `detail` is its position.
};

class Context;

/// Working memory that grows on demand. It starts on a cache line.
class Buffer {
 public:
  /// Bytes after the last element that may be read and overwritten, so that vector loops need no scalar tail.
  static constexpr Offset kSlack = 128;
  static constexpr Offset kCacheLine = 64;

  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  /// Room for `count` elements of unspecified value, or null after a failure.
  template <class T = std::byte>
  T* get(Context& context, Index count) {
    return static_cast<T*>(reserve(context, count, sizeof(T), false));
  }
  /// The same, keeping what the buffer holds, and growing in amortised constant time.
  template <class T = std::byte>
  T* extend(Context& context, Index count) {
    return static_cast<T*>(reserve(context, count, sizeof(T), true));
  }

 private:
  void* reserve(Context& context, Index count, Index width, bool keep);

  void* allocation_ = nullptr;
  void* memory_ = nullptr;
  Index capacity_ = -1;
};

/// The state of one call into the core.
class Context {
 public:
  bool ok() const { return status_ == Status::kOk; }
  Status status() const { return status_; }
  Index detail() const { return detail_; }
  void fail(Status status, Index detail = 0) {
    if (!ok()) return;
    status_ = status;
    detail_ = detail;
  }

  /// How many bytes a kernel works on at a time. Tests lower it to put seams everywhere.
  Index tile_bytes = Index{128} * 1024;

  // These belong to the reader and the writer, and hold nothing between their calls.
  Buffer staging;
  Buffer unconverted;

 private:
  Status status_ = Status::kOk;
  Index detail_ = 0;
};

}  // namespace ndwindow
