// Failure and working memory. The core never throws: the first failure is kept in a Context, reads and writes do
// nothing from then on, and loops end when they see it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "array/dims.hpp"
#include "array/dtype.hpp"

namespace ndwindow {

enum class Status : uint8_t {
  kOk,
  kOutOfMemory,
  kStorageFailed,
  kTooLarge,        ///< A length or position is beyond its limit.
  kWindowTooLarge,  ///< `detail` is the number of cells.
  kEmptyAxis,       ///< A boundary other than constant was read from an empty axis.
  kNanInInteger,
  kDoesNotFit,     ///< An integer dtype cannot hold a value; `misfit` says which.
  kMeanOverflows,  ///< The sum behind a mean of `fold` or `stitch` has left the range of float64.
  kBadValue,       ///< An element of a list of coordinates, offsets or times is not allowed; `detail` is its position.
};

/// A value that `dtype` cannot hold. It is the exact sum of two doubles, so that an error can quote all 64 bits.
struct Misfit {
  double high = 0;
  double low = 0;
  DType dtype = DType::kFloat64;

  template <class Integer>
  static Misfit of_integer(Integer value, DType dtype) {
    constexpr int kLowBits = 48;
    const auto high = static_cast<int64_t>(value >> kLowBits);
    const auto low = static_cast<uint64_t>(value) & ((uint64_t{1} << kLowBits) - 1);
    return {static_cast<double>(high) * 0x1p48, static_cast<double>(low), dtype};
  }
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

  const Misfit& misfit() const { return misfit_; }
  /// Fails with kDoesNotFit.
  void refuse(const Misfit& misfit) {
    if (ok()) misfit_ = misfit;
    fail(Status::kDoesNotFit);
  }
  /// Takes back a failure with kDoesNotFit, and tells whether there was one. It is for a caller that was ok, and then
  /// converted values which it may never write.
  bool retract_refusal() {
    const bool has_refused = status_ == Status::kDoesNotFit;
    if (has_refused) status_ = Status::kOk;
    return has_refused;
  }

  /// How many bytes a kernel works on at a time. Tests lower it to put seams everywhere.
  Index tile_bytes = Index{128} * 1024;

  // These belong to the reader and the writer, and hold nothing between their calls.
  Buffer staging;
  Buffer unconverted;

 private:
  Status status_ = Status::kOk;
  Index detail_ = 0;
  Misfit misfit_;
};

}  // namespace ndwindow
