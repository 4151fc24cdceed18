// The core's interfaces over data that JavaScript holds. A slot is a position in the list of one call's operands.
#pragma once

#include "array/storage.hpp"
#include "text/tokenizer.hpp"

extern "C" {
int ndwindow_read(int slot, const ndwindow::Index* offsets, int count, double bytes, std::byte* to, int pitch);
int ndwindow_write(int slot, const ndwindow::Index* offsets, int count, double bytes, const std::byte* from, int pitch);
int ndwindow_send(int slot, const ndwindow::Index* offsets, int count, double bytes, int sink,
                  const ndwindow::Index* sink_offsets);
int ndwindow_is_exclusive(int slot);
int ndwindow_next_text(int slot, uint8_t* to, int capacity);
void ndwindow_fail(int status, double detail, double misfit_high, double misfit_low, int misfit_dtype);
}

namespace ndwindow {

class HostStorage final : public Storage {
 public:
  int slot = 0;
  std::byte* address = nullptr;  ///< Of an array in the arena whose instance this is.

  bool read(Runs runs, std::byte* to) override {
    if (address != nullptr) return MemoryStorage(address).read(runs, to);
    return ndwindow_read(slot, runs.offsets, static_cast<int>(runs.count), static_cast<double>(runs.bytes), to,
                         static_cast<int>(runs.pitch)) != 0;
  }
  bool write(Runs runs, const std::byte* from) override {
    if (address != nullptr) return MemoryStorage(address).write(runs, from);
    return ndwindow_write(slot, runs.offsets, static_cast<int>(runs.count), static_cast<double>(runs.bytes), from,
                          static_cast<int>(runs.pitch)) != 0;
  }
  std::byte* lend() override { return address; }
  bool has_slack() override { return true; }
  /// In this module a storage that lends no pointer is a HostStorage.
  bool can_send(Storage& sink) override { return address == nullptr && sink.lend() == nullptr; }
  bool send(Runs runs, Storage& sink, const Index* sink_offsets) override {
    return ndwindow_send(slot, runs.offsets, static_cast<int>(runs.count), static_cast<double>(runs.bytes),
                         static_cast<HostStorage&>(sink).slot, sink_offsets) != 0;
  }
  bool is_exclusive() override { return ndwindow_is_exclusive(slot) != 0; }
};

class HostText final : public TextSource {
 public:
  int slot = 0;

  Offset next(uint8_t* to, Offset capacity) override {
    return ndwindow_next_text(slot, to, static_cast<int>(capacity));
  }
};

}  // namespace ndwindow
