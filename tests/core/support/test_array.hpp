// An array that owns its bytes, and notices when the core touches any that it should not.
#pragma once

#include <vector>

#include "array/array.hpp"
#include "support/choices.hpp"

namespace ndwindow::test {

enum class Layout : uint8_t {
  kRowMajor,
  kDisjoint,  ///< Often row-major; else transposed, reversed, with gaps or interleaved.
  kAny,       ///< Also broadcast or overlapping.
};

/// What the storages of one call have seen.
struct Traffic {
  Index transfers = 0;
  Index failing_transfer = -1;  ///< This one fails, and so would all after it.
  const char* misuse = nullptr;

  /// Counts a transfer, and gives whether it succeeds.
  bool admit() { return transfers++ < failing_transfer || failing_transfer < 0; }
};

enum class Access : uint8_t {
  kMemory,     ///< Through MemoryStorage.
  kArena,      ///< The same with slack after the last element, which may be read.
  kHosted,     ///< No pointer is lent, as in WebAssembly, and other threads may write between the elements.
  kExclusive,  ///< The same without other threads.
};

/// The bytes between and around the elements are sentinels. Often there are none around, and ASan watches instead.
class TestArray final : public Array, private Storage {
 public:
  TestArray(Choices& choices, Traffic& traffic, Access access, DType type, const Dims& lengths, Layout layout,
            bool is_output);
  TestArray(const TestArray&) = delete;
  TestArray& operator=(const TestArray&) = delete;

  Scalar at(const Dims& index) const;
  /// These three count elements in row-major order.
  Scalar at(Index position) const;
  Index integer_at(Index position) const;
  void set(Index position, const Scalar& value);

  /// Remembers the bytes as they are before a call.
  void save() { saved_ = bytes_; }
  void restore() { bytes_ = saved_; }
  bool is_unchanged() const { return bytes_ == saved_; }
  /// Whether nothing but the elements of an output has changed.
  bool is_intact() const;

 private:
  bool read(Runs runs, std::byte* to) override;
  bool write(Runs runs, const std::byte* from) override;
  bool can_send(Storage& sink) override { return sink.lend() == nullptr; }
  bool send(Runs runs, Storage& sink, const Index* sink_offsets) override;
  bool is_exclusive() override { return access_ == Access::kExclusive; }

  /// The start of a run, or null where it may not be touched.
  std::byte* run_at(Index start, Index bytes, bool writing);
  Scalar load(Index place) const;

  Traffic& traffic_;
  Access access_;
  bool is_output_;
  std::vector<Index> places_;        ///< Of each element in the storage, in row-major order.
  std::vector<uint8_t> is_element_;  ///< For each place.
  std::vector<std::byte> bytes_;
  std::vector<std::byte> saved_;
  MemoryStorage memory_{nullptr};
};

/// The index of the element at a row-major position.
Dims index_at(Index position, const Dims& shape);

}  // namespace ndwindow::test
