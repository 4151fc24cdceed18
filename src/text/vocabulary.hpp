// Tokens to ids: an open-addressed hash table. A slot holds the first eight bytes of its token, so most lookups
// touch nothing else.
#pragma once

#include <cstdint>
#include <cstring>

#include "array/context.hpp"
#include "array/generator.hpp"
#include "simd.hpp"

namespace ndwindow {

/// Ends each document in a text, and each token in a list of tokens. UTF-8 never holds this byte.
inline constexpr uint8_t kEndMark = 0xff;

/// The first eight bytes, with zeros after a shorter token's end.
inline uint64_t head_of(const uint8_t* token, Offset length) {
  static constexpr uint8_t kMasks[16] = {255, 255, 255, 255, 255, 255, 255, 255};
  return simd::load_as<uint64_t>(token) & simd::load_as<uint64_t>(kMasks + 8 - std::min<Offset>(length, 8));
}

/// A hash whose collisions depend on the seed, so that no text can be written to fill one stretch of the table.
class TokenHash {
 public:
  explicit TokenHash(uint64_t seed) {
    Generator generator(seed);
    start_ = generator.next();
    factor_ = generator.next() | 1;
  }

  [[gnu::always_inline]] uint32_t operator()(const uint8_t* token, Offset length) const {
    uint64_t hash = mix(start_ + static_cast<uint64_t>(length) + head_of(token, length));
    for (Offset at = 8; at < length; at += 8) hash = mix(hash ^ head_of(token + at, length - at));
    return static_cast<uint32_t>(hash >> 32);
  }

 private:
  /// One multiplication would pass a change of the top bit on as it is, for the next eight bytes to undo.
  uint64_t mix(uint64_t value) const {
    value *= factor_;
    return (value ^ (value >> 32)) * factor_;
  }

  uint64_t start_;
  uint64_t factor_;
};

/// Eight bytes after each token that is passed in must be readable. After a failure it must not be used again.
class Vocabulary {
 public:
  Vocabulary(Context& context, uint64_t seed) : context_(context), hash_(seed) { rehash(kFirstSlots); }

  /// The token's id, or -1.
  [[gnu::always_inline]] int32_t find(const uint8_t* token, Offset length) const { return slot_for(token, length).id; }
  /// Gives a token the next id. If it has one already, lookups keep giving that.
  int32_t add(const uint8_t* token, Offset length);

  int32_t size() const { return size_; }
  /// All tokens from `id` on, each followed by kEndMark.
  const uint8_t* text_from(int32_t id) const { return text_ + (id < size_ ? starts_[id] : text_size_); }
  const uint8_t* text_end() const { return text_ + text_size_; }

 private:
  static constexpr Offset kFirstSlots = 64;

  struct Slot {
    uint64_t head = 0;
    uint32_t length = 0;
    int32_t id = -1;
  };

  /// The slot that holds the token, or the free one where it belongs.
  [[gnu::always_inline]] Slot& slot_for(const uint8_t* token, Offset length) const {
    const uint64_t head = head_of(token, length);
    for (uint32_t at = hash_(token, length);; ++at) {
      Slot& slot = slots_[at & slot_mask_];
      if (slot.id < 0) return slot;
      if (slot.head != head || slot.length != static_cast<uint32_t>(length)) continue;
      if (length <= 8 || tails_match(token, text_ + starts_[slot.id], length)) return slot;
    }
  }

  static bool tails_match(const uint8_t* a, const uint8_t* b, Offset length) {
    for (Offset at = 8; at < length; at += 8) {
      if (head_of(a + at, length - at) != head_of(b + at, length - at)) return false;
    }
    return true;
  }

  void enter(int32_t id);
  void rehash(Offset slot_count);

  Context& context_;
  TokenHash hash_;
  Slot* slots_ = nullptr;
  uint32_t slot_mask_ = 0;
  uint8_t* text_ = nullptr;
  Offset text_size_ = 0;
  Offset* starts_ = nullptr;
  int32_t size_ = 0;
  Buffer slot_buffer_;
  Buffer text_buffer_;
  Buffer start_buffer_;
};

}  // namespace ndwindow
