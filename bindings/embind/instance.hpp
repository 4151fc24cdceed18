// The little that an instance of the module keeps between calls.
#pragma once

#include "array/dims.hpp"

namespace ndwindow {

/// The doubles in the buffer that carries a call's arguments and results. The build checks that every call fits.
inline constexpr int kBufferLength = 1024;

/// The most arrays in one call, which the build checks too.
inline constexpr int kMaxArrays = 16;

struct InstanceState {
  double buffer[kBufferLength];
  Index tile_bytes;  ///< 0 for the Context's own.
};
inline constinit InstanceState instance{};

inline int buffer_address() { return static_cast<int>(reinterpret_cast<intptr_t>(instance.buffer)); }

/// For tests, which put seams everywhere. 0 restores the default.
inline void set_tile_bytes(Index bytes) { instance.tile_bytes = bytes; }

}  // namespace ndwindow
