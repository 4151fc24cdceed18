// The OrderedSet for quantiles of any values.
#pragma once

#include <bit>
#include <cstdint>

#include "rolling/order/ordered_set.hpp"

namespace ndwindow {

/// For any float64 values. They are sorted once, and the set is one bit per sorted position. A cursor rests on the
/// word of the last answer, and a window's quantile seldom moves far from there.
class RankSet {
 public:
  using Value = double;

  bool reset(Context& context, SetMemory& memory, const double* tile, const Offset* offsets, Offset count);

  [[gnu::always_inline]] void add(Offset cell) {
    const uint32_t rank = ranks_[cell];
    if (rank == Ranking::kMissing) return;
    words_[rank / 64] ^= uint64_t{1} << rank % 64;
    occupied_[rank / 4096] |= uint64_t{1} << rank / 64 % 64;
    below_ += static_cast<Offset>(rank / 64 < cursor_);
    ++size_;
  }
  [[gnu::always_inline]] void remove(Offset cell) {
    const uint32_t rank = ranks_[cell];
    if (rank == Ranking::kMissing) return;
    words_[rank / 64] ^= uint64_t{1} << rank % 64;
    below_ -= static_cast<Offset>(rank / 64 < cursor_);
    --size_;
  }
  Offset size() const { return size_; }

  /// The value with `rank` others before it, for a rank below size().
  [[gnu::always_inline]] double at(Offset rank) {
    while (rank < below_) {
      if (words_[--cursor_] == 0) cursor_ = filled_word(words_, occupied_, cursor_, false);
      below_ -= std::popcount(words_[cursor_]);
    }
    for (Offset count = 0; rank >= below_ + (count = std::popcount(words_[cursor_]));) {
      below_ += count;
      if (words_[++cursor_] == 0) cursor_ = filled_word(words_, occupied_, cursor_, true);
    }
    bit_ = nth_bit(words_[cursor_], static_cast<uint32_t>(rank - below_));
    return sorted_[cursor_ * 64 + bit_];
  }
  /// The value after the one that `at(rank)` has just given. There must be one.
  [[gnu::always_inline]] double after(Offset /*rank*/) {
    uint32_t word = cursor_;
    uint64_t bits = words_[word] & ~uint64_t{1} << bit_;
    if (bits == 0) bits = words_[word = filled_word(words_, occupied_, word + 1, true)];
    return sorted_[word * 64 + std::countr_zero(bits)];
  }

 private:
  /// The position of the set bit with n others below it, without a branch (S. Vigna, "Broadword implementation of
  /// rank/select queries", 2008).
  static uint32_t nth_bit(uint64_t word, uint32_t n) {
    constexpr uint64_t kOnes = 0x0101010101010101U;
    uint64_t counts = word - ((word >> 1) & 0x55 * kOnes);
    counts = (counts & 0x33 * kOnes) + ((counts >> 2) & 0x33 * kOnes);
    counts = ((counts + (counts >> 4)) & 0x0f * kOnes) * kOnes;  // byte i: the bits set in bytes 0 to i
    const auto shift = static_cast<uint32_t>(std::popcount(((n * kOnes | 0x80 * kOnes) - counts) & 0x80 * kOnes)) * 8;
    const uint32_t within = n - static_cast<uint8_t>(counts << 8 >> shift);
    return shift + (bits_of_byte[static_cast<uint8_t>(word >> shift)] >> 4 * within & 7);
  }

  /// The nearest word with a bit set, from `word` on in one direction. There must be one.
  static uint32_t filled_word(const uint64_t* words, uint64_t* occupied, uint32_t word, bool upwards);

  /// For each byte, the positions of its set bits, in one hexadecimal digit each.
  static const uint32_t* const bits_of_byte;

  uint32_t* ranks_ = nullptr;
  double* sorted_ = nullptr;
  uint64_t* words_ = nullptr;
  uint64_t* occupied_ = nullptr;  ///< A bit for each word, set if the word may have any.
  uint32_t cursor_ = 0;
  uint32_t bit_ = 0;  ///< Of the last answer, in the cursor's word.
  Offset below_ = 0;  ///< How many bits are set in the words before the cursor.
  Offset size_ = 0;
};

}  // namespace ndwindow
