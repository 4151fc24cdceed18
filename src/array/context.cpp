#include "array/context.hpp"

#include <cstdlib>
#include <cstring>
#include <utility>

namespace ndwindow {
namespace {

constexpr Index kMaxBufferBytes = Index{1} << 30;

/// The first cache line of an allocation that does not start a page. Some processors take 15 times as long for a copy
/// whose target lies 1 to 31 bytes above its source, modulo a page, and allocators put a large array 16 bytes into one.
std::byte* start_within(std::byte* allocation) {
  constexpr uintptr_t kPage = 4096;
  std::byte* line = allocation + (-reinterpret_cast<uintptr_t>(allocation) & (Buffer::kCacheLine - 1));
  return reinterpret_cast<uintptr_t>(line) % kPage == 0 ? line + Buffer::kCacheLine : line;
}

}  // namespace

Buffer::~Buffer() { std::free(allocation_); }

void* Buffer::reserve(Context& context, Index count, Index width, bool keep) {
  if (count > kMaxBufferBytes || count * width > kMaxBufferBytes) context.fail(Status::kOutOfMemory);
  if (!context.ok()) return nullptr;
  Index bytes = count * width;
  if (bytes <= capacity_) return memory_;
  if (keep) {
    bytes = std::clamp(2 * capacity_, bytes, kMaxBufferBytes);
  } else {
    std::free(std::exchange(allocation_, nullptr));
    capacity_ = -1;
  }
  auto* grown = static_cast<std::byte*>(std::malloc(static_cast<size_t>(bytes + kSlack + 2 * kCacheLine)));
  if (grown == nullptr) {
    context.fail(Status::kOutOfMemory);
    return nullptr;
  }
  std::byte* aligned = start_within(grown);
  if (capacity_ > 0) std::memcpy(aligned, memory_, static_cast<size_t>(capacity_));
  std::free(std::exchange(allocation_, grown));
  capacity_ = bytes;
  return memory_ = aligned;
}

}  // namespace ndwindow
