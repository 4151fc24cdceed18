#include "rolling/order/rank_set.hpp"

#include <array>

namespace ndwindow {
namespace {

constexpr auto kBitsOfByte = [] {
  std::array<uint32_t, 256> table{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    for (uint32_t bit = 8; bit-- > 0;) {
      if ((byte >> bit & 1) != 0) table[byte] = table[byte] << 4 | bit;
    }
  }
  return table;
}();

}  // namespace

const uint32_t* const RankSet::bits_of_byte = kBitsOfByte.data();

bool RankSet::reset(Context& context, SetMemory& memory, const double* tile, const Offset* offsets, Offset count) {
  const Offset word_count = count / 64 + 1;
  const Offset all_words = word_count + word_count / 64 + 1;
  words_ = memory.members.get<uint64_t>(context, all_words);
  if (!memory.ranking.sort(context, tile, offsets, count, Ranking::Equals::kDiffer)) return false;
  ranks_ = memory.ranking.ranks;
  sorted_ = memory.ranking.values;
  std::fill_n(words_, all_words, 0);
  occupied_ = words_ + word_count;
  cursor_ = 0;
  below_ = size_ = 0;
  return true;
}

uint32_t RankSet::filled_word(const uint64_t* words, uint64_t* occupied, uint32_t word, bool upwards) {
  while (words[word] == 0) {
    uint32_t group = word / 64;
    const uint64_t bit = uint64_t{1} << word % 64;
    occupied[group] &= ~bit;
    uint64_t ahead = occupied[group] & (upwards ? ~(bit - 1) : bit - 1);
    while (ahead == 0) ahead = occupied[upwards ? ++group : --group];
    word = group * 64 + static_cast<uint32_t>(upwards ? std::countr_zero(ahead) : 63 - std::countl_zero(ahead));
  }
  return word;
}

}  // namespace ndwindow
