// Where an array's bytes live. The core sees only this interface, so memory, typed arrays outside the WebAssembly
// heap and files all take the same path.
#pragma once

#include <cstddef>
#include <cstring>

#include "array/dims.hpp"

namespace ndwindow {

/// `count` stretches of `bytes` bytes each, by their byte offsets.
struct Runs {
  const Index* offsets;
  Offset count;
  Index bytes;
  Index pitch = bytes;  ///< From one run to the next in working memory. It may be negative.
};

/// The source of an input, or the sink of an output. Each transfer gives false if it failed.
class Storage {
 public:
  /// Copies the runs into working memory, the first to `to`.
  virtual bool read(Runs runs, std::byte* to) = 0;
  /// Fills the runs from working memory, the first from `from`.
  virtual bool write(Runs runs, const std::byte* from) = 0;

  /// Byte 0, where the storage can be addressed directly; else null.
  virtual std::byte* lend() { return nullptr; }
  /// Whether Buffer::kSlack bytes after any element of lent memory may be read. They hold anything.
  virtual bool has_slack() { return false; }
  /// Whether `send` can reach this sink.
  virtual bool can_send(Storage& /*sink*/) { return false; }
  /// Copies each run to its byte offset in `sink`, without passing through working memory.
  virtual bool send(Runs /*runs*/, Storage& /*sink*/, const Index* /*sink_offsets*/) { return false; }
  /// Whether no other thread writes here, so that the gaps between written elements may be read and put back.
  virtual bool is_exclusive() { return false; }

 protected:
  ~Storage() = default;
};

/// Memory that the caller owns.
class MemoryStorage final : public Storage {
 public:
  /// Constant memory must only be used as an input.
  explicit MemoryStorage(const void* bytes, bool has_slack = false)
      : bytes_(static_cast<std::byte*>(const_cast<void*>(bytes))), has_slack_(has_slack) {}

  bool read(Runs runs, std::byte* to) override {
    for (Offset i = 0; i < runs.count; ++i) std::memcpy(to + i * runs.pitch, bytes_ + runs.offsets[i], runs.bytes);
    return true;
  }
  bool write(Runs runs, const std::byte* from) override {
    for (Offset i = 0; i < runs.count; ++i) std::memcpy(bytes_ + runs.offsets[i], from + i * runs.pitch, runs.bytes);
    return true;
  }
  std::byte* lend() override { return bytes_; }
  bool has_slack() override { return has_slack_; }

 private:
  std::byte* bytes_;
  bool has_slack_;
};

}  // namespace ndwindow
