#include "array/context.hpp"

#include <cstdlib>

namespace ndwindow {
namespace {

constexpr Index kMaxBufferBytes = Index{1} << 30;

}  // namespace

Buffer::~Buffer() { std::free(memory_); }

void* Buffer::reserve(Context& context, Index count, Index width, bool keep) {
  if (count > kMaxBufferBytes || count * width > kMaxBufferBytes) context.fail(Status::kOutOfMemory);
  if (!context.ok()) return nullptr;
  Index bytes = count * width;
  if (bytes <= capacity_) return memory_;
  if (keep) {
    bytes = std::clamp(2 * capacity_, bytes, kMaxBufferBytes);
  } else {
    std::free(memory_);
    memory_ = nullptr;
    capacity_ = -1;
  }
  void* grown = std::realloc(memory_, static_cast<size_t>(bytes + kSlack));
  if (grown == nullptr) {
    context.fail(Status::kOutOfMemory);
    return nullptr;
  }
  capacity_ = bytes;
  return memory_ = grown;
}

}  // namespace ndwindow
