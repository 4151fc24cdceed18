#include "text/tokenizer.hpp"

#include "array/list.hpp"
#include "simd.hpp"

namespace ndwindow {
namespace {

/// Bytes in the character that starts with `lead`.
Offset character_length(uint8_t lead) {
  return 1 + static_cast<Offset>(lead >= 0xc0) + static_cast<Offset>(lead >= 0xe0) + static_cast<Offset>(lead >= 0xf0);
}

/// Bytes in the white space character at `at`, or 0 if it is none. Reads up to three bytes.
Offset space_length(const uint8_t* at) {
  if (at[0] < 0xc2) return at[0] == ' ' || (at[0] >= '\t' && at[0] <= '\r') ? 1 : 0;
  if (at[0] == 0xc2) return at[1] == 0xa0 ? 2 : 0;
  if ((at[0] & 0xf0) != 0xe0 || (at[1] & 0xc0) != 0x80 || (at[2] & 0xc0) != 0x80) return 0;
  const int code = (at[0] & 0x0f) << 12 | (at[1] & 0x3f) << 6 | (at[2] & 0x3f);
  const bool is_space = (code >= 0x2000 && code <= 0x200a) || code == 0x1680 || code == 0x2028 || code == 0x2029 ||
                        code == 0x202f || code == 0x205f || code == 0x3000 || code == 0xfeff;
  return is_space ? 3 : 0;
}

/// The first white space or kEndMark from `at` on. Reads up to 15 bytes beyond it.
const uint8_t* word_end(const uint8_t* at) {
  for (;; at += 16) {
    // As signed bytes, controls, the space and everything outside ASCII are below '!'.
    const auto bytes = simd::load_as<simd::Vec<int8_t>>(at);
    for (uint32_t bits = simd::top_bits(bytes < simd::splat<int8_t>('!')); bits != 0; bits &= bits - 1) {
      const uint8_t* candidate = at + __builtin_ctz(bits);
      if (*candidate == ' ' || *candidate == kEndMark || space_length(candidate) > 0) return candidate;
    }
  }
}

/// Lists where tokens lie. It is shown every byte of a document, in order.
class SpanWriter {
 public:
  SpanWriter(Context& context, const TokenSpans& out) : starts_(context, out.starts), ends_(context, out.ends) {}

  /// The next byte is at `at`.
  void resume(const uint8_t* at) { next_ = at; }
  /// Counts the bytes before `stop`.
  [[gnu::noinline]] void pass(const uint8_t* stop) {
    const uint8_t* at = next_;
    uint32_t units = units_;
    for (; at < stop; ++at) {
      // Each byte that starts a character is one unit, or two where the character takes four bytes.
      units += static_cast<uint32_t>((*at & 0xc0) != 0x80) + static_cast<uint32_t>(*at >= 0xf0);
      if (*at == kEndMark) units = 0;
    }
    next_ = at;
    units_ = units;
  }
  [[gnu::noinline]] void add(const uint8_t* token, Offset length) {
    pass(token);
    starts_.push(static_cast<int32_t>(units_));
    pass(token + length);
    ends_.push(static_cast<int32_t>(units_));
  }

 private:
  ListWriter<int32_t> starts_;
  ListWriter<int32_t> ends_;
  const uint8_t* next_ = nullptr;
  uint32_t units_ = 0;
};

/// The scanning methods take a piece that has a kEndMark at `end`, and give the start of what is still incomplete.
class Tokenizer {
 public:
  Tokenizer(Context& context, const TokenizeSpec& spec, const TokenLists& out)
      : context_(context),
        spec_(spec),
        vocabulary_(context, spec.seed),
        ids_(context, out.ids),
        offsets_(context, out.offsets) {
    offsets_.push(0);
    if (out.spans) spans_.emplace(context, *out.spans);
  }

  const uint8_t* scan(const uint8_t* at, const uint8_t* end) {
    while (vocabulary_.size() < spec_.known_tokens && context_.ok()) {
      const uint8_t* stop = std::find(at, end, kEndMark);
      if (stop == end) return at;
      vocabulary_.add(at, stop - at);
      at = stop + 1;
    }
    if (spans_) spans_->resume(at);
    const uint8_t* rest = spec_.split == Split::kWhitespace ? scan_words(at, end) : scan_characters(at, end);
    if (spans_) spans_->pass(rest);
    return rest;
  }

  TokenCounts finish(const Array& new_tokens) {
    if (!context_.ok()) return {};
    const uint8_t* text = vocabulary_.text_from(static_cast<int32_t>(spec_.known_tokens));
    const Index bytes = vocabulary_.text_end() - text;
    if (bytes > new_tokens.shape[0]) context_.fail(Status::kTooLarge);
    write(context_, new_tokens.rows(0, bytes), DType::kUint8, text);
    return {ids_.size(), offsets_.size(), bytes};
  }

 private:
  const uint8_t* scan_words(const uint8_t* at, const uint8_t* end) {
    while (at < end && context_.ok()) {
      const uint8_t* stop = word_end(at);
      if (stop == end) break;
      if (stop > at) emit(at, stop - at);
      if (*stop == ' ') {
        at = stop + 1;
      } else if (*stop == kEndMark) {
        offsets_.push(ids_.size());
        at = stop + 1;
      } else {
        at = stop + space_length(stop);
      }
    }
    return at;
  }

  const uint8_t* scan_characters(const uint8_t* at, const uint8_t* end) {
    while (at < end && context_.ok()) {
      if (*at == kEndMark) {
        offsets_.push(ids_.size());
        ++at;
      } else if (spec_.split == Split::kByte) {
        ids_.push(*at++);
      } else {
        const Offset length = character_length(*at);
        if (length > end - at) break;
        emit(at, length);
        at += length;
      }
    }
    return at;
  }

  [[gnu::always_inline]] void emit(const uint8_t* token, Offset length) {
    int32_t id = vocabulary_.find(token, length);
    if (id < 0) id = spec_.unknown >= 0 ? spec_.unknown : vocabulary_.add(token, length);
    ids_.push(id);
    if (spans_) spans_->add(token, length);
  }

  Context& context_;
  TokenizeSpec spec_;
  Vocabulary vocabulary_;
  ListWriter<int32_t> ids_;
  ListWriter<Index> offsets_;
  std::optional<SpanWriter> spans_;
};

}  // namespace

TokenCounts tokenize(Context& context, TextSource& text, const TokenizeSpec& spec, const TokenLists& out) {
  Tokenizer tokenizer(context, spec, out);
  Buffer buffer;
  for (Offset carried = 0; context.ok();) {
    // The piece doubles while one token fills it, so that scanning it again and again stays linear.
    const Index room = std::max<Index>({context.tile_bytes, carried, 4});
    auto* piece = buffer.extend<uint8_t>(context, carried + room);
    if (piece == nullptr) break;
    const Offset added = text.next(piece + carried, static_cast<Offset>(room));
    if (added < 0) context.fail(Status::kStorageFailed);
    if (added <= 0) break;
    uint8_t* end = piece + carried + added;
    *end = kEndMark;
    const uint8_t* rest = tokenizer.scan(piece, end);
    carried = end - rest;
    std::memmove(piece, rest, carried);
  }
  return tokenizer.finish(out.new_tokens);
}

}  // namespace ndwindow
