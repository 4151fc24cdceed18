#include "array/context.hpp"

#include <cstdlib>
#include <cstring>
#include <utility>

namespace ndwindow {
namespace {

constexpr Index kMaxBufferBytes = Index{1} << 30;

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
  auto* grown = static_cast<std::byte*>(std::malloc(static_cast<size_t>(bytes + kSlack + kCacheLine)));
  if (grown == nullptr) {
    context.fail(Status::kOutOfMemory);
    return nullptr;
  }
  std::byte* aligned = grown + (-reinterpret_cast<uintptr_t>(grown) & (kCacheLine - 1));
  if (capacity_ > 0) std::memcpy(aligned, memory_, static_cast<size_t>(capacity_));
  std::free(std::exchange(allocation_, grown));
  capacity_ = bytes;
  return memory_ = aligned;
}

}  // namespace ndwindow
