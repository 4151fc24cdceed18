#include "text/vocabulary.hpp"

namespace ndwindow {

int32_t Vocabulary::add(const uint8_t* token, Offset length) {
  text_ = text_buffer_.extend<uint8_t>(context_, Index{text_size_} + length + 1);
  starts_ = start_buffer_.extend<Offset>(context_, size_ + 2);
  if (!context_.ok()) return 0;
  std::memcpy(text_ + text_size_, token, length);
  starts_[size_] = text_size_;
  text_size_ += length + 1;
  text_[text_size_ - 1] = kEndMark;
  starts_[size_ + 1] = text_size_;
  enter(size_++);
  if (2 * static_cast<uint32_t>(size_) > slot_mask_) rehash(2 * (static_cast<Offset>(slot_mask_) + 1));
  return size_ - 1;
}

void Vocabulary::enter(int32_t id) {
  const uint8_t* token = text_ + starts_[id];
  const Offset length = starts_[id + 1] - starts_[id] - 1;
  Slot& slot = slot_for(token, length);
  if (slot.id < 0) slot = {head_of(token, length), static_cast<uint32_t>(length), id};
}

void Vocabulary::rehash(Offset slot_count) {
  slots_ = slot_buffer_.get<Slot>(context_, slot_count);
  if (slots_ == nullptr) return;
  slot_mask_ = static_cast<uint32_t>(slot_count - 1);
  std::fill_n(slots_, slot_count, Slot{});
  for (int32_t id = 0; id < size_; ++id) enter(id);
}

}  // namespace ndwindow
