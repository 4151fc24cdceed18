// The little that an instance of the module keeps between calls.
#pragma once

#include <unistd.h>

#include "array/context.hpp"

namespace ndwindow {

/// The doubles in the buffer that carries a call's arguments and results. The build checks that every call fits.
inline constexpr int kBufferLength = 1024;

/// The most arrays in one call, which the build checks too.
inline constexpr int kMaxArrays = 16;

/// The most numbers in a struct that a kernel gives.
inline constexpr int kMaxResults = 16;

struct InstanceState {
  double buffer[kBufferLength];
  double addresses[kMaxArrays];  ///< For each slot, where its array starts in this memory, or 0 if it lies outside.
  Index tile_bytes;              ///< 0 for the Context's own.
};
inline constinit InstanceState instance{};

inline int buffer_address() { return static_cast<int>(reinterpret_cast<intptr_t>(instance.buffer)); }

/// Keeps `bytes` out of the heap for good, with slack after them, and gives their address, which starts a cache line.
inline int set_aside(int bytes) {
  constexpr intptr_t kLine = Buffer::kCacheLine;
  const auto start = reinterpret_cast<intptr_t>(sbrk((bytes + Buffer::kSlack + 2 * kLine) & -kLine));
  return static_cast<int>((start + kLine - 1) & -kLine);
}

/// For tests, which put seams everywhere. 0 restores the default.
inline void set_tile_bytes(Index bytes) { instance.tile_bytes = bytes; }

}  // namespace ndwindow
