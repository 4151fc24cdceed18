#include "rolling/grouped/numbering.hpp"

#include <bit>
#include <cmath>

#include "array/generator.hpp"
#include "array/list.hpp"
#include "rolling/grouped/labels.hpp"

namespace ndwindow {
namespace {

/// A hash table from 64-bit keys to their numbers, with open addressing. It is at most half full.
class Numbering {
 public:
  Numbering(Context& context, uint64_t seed) : context_(context), seed_(seed) { rehash(kFirstSlots); }

  /// Any number after a failure.
  int32_t number_of(uint64_t key) {
    if (!context_.ok()) return 0;
    int32_t& slot = slot_for(key);
    if (slot != kVacant) return slot;
    const int32_t number = slot = add(key);
    if (2 * Index{count_} > mask_ + 1 && context_.ok()) rehash(2 * (mask_ + 1));
    return number;
  }
  /// The number of the one label that has no key.
  int32_t number_of_null() { return null_ == kVacant ? null_ = add(0) : null_; }

 private:
  static constexpr Offset kFirstSlots = 64;
  static constexpr int32_t kVacant = -1;

  int32_t add(uint64_t key) {
    if (count_ == kMaxGroups) context_.fail(Status::kTooLarge);
    keys_ = key_buffer_.extend<uint64_t>(context_, Index{count_} + 1);
    if (keys_ != nullptr) keys_[count_] = key;
    return count_++;
  }

  /// The slot that holds the key's number, or else the vacant one where that belongs.
  int32_t& slot_for(uint64_t key) {
    auto at = static_cast<Offset>(Generator::mix(key + seed_) & static_cast<uint64_t>(mask_));
    while (slots_[at] != kVacant && keys_[slots_[at]] != key) at = (at + 1) & mask_;
    return slots_[at];
  }

  void rehash(Offset slot_count) {
    slots_ = slot_buffer_.get<int32_t>(context_, slot_count);
    if (slots_ == nullptr) return;
    mask_ = slot_count - 1;
    std::fill_n(slots_, slot_count, kVacant);
    for (int32_t number = 0; number < count_; ++number) {
      if (number != null_) slot_for(keys_[number]) = number;
    }
  }

  Context& context_;
  uint64_t seed_;
  Buffer key_buffer_;
  Buffer slot_buffer_;
  uint64_t* keys_ = nullptr;  ///< By their numbers.
  int32_t* slots_ = nullptr;
  Offset mask_ = 0;
  int32_t count_ = 0;
  int32_t null_ = kVacant;
};

}  // namespace

void number_labels(Context& context, const Array& labels, const std::optional<Array>& nulls, uint64_t seed,
                   const Array& numbers) {
  // Both 64-bit integer dtypes are read as their bits, and any other as float64, which holds all its values.
  const bool is_wide = is_integer(labels.dtype) && labels.width() == sizeof(uint64_t);
  Array as_bits = labels;
  as_bits.dtype = DType::kUint64;
  ListReader<uint64_t> integers(context, as_bits);
  ListReader<double> reals(context, labels);
  ListReader<uint8_t> is_null(context, nulls ? *nulls : labels);
  ListWriter<int32_t> writer(context, numbers);
  Numbering numbering(context, seed);
  const auto key_of = [](double real) { return std::bit_cast<uint64_t>(std::isnan(real) ? kNaN : real + 0.0); };
  for (Index row = 0; row < labels.shape[0] && context.ok(); ++row) {
    writer.push(nulls && is_null[row] != 0 ? numbering.number_of_null()
                                           : numbering.number_of(is_wide ? integers[row] : key_of(reals[row])));
  }
}

}  // namespace ndwindow
