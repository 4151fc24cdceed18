// The tokenizer, fed in pieces that end anywhere.
#include <map>
#include <set>

#include "support/property.hpp"
#include "text/tokenizer.hpp"

namespace ndwindow::test {
namespace {

constexpr char kEnd = static_cast<char>(kEndMark);

/// All that JavaScript's \s matches.
constexpr std::u32string_view kSpaces =
    U" \t\n\v\f\r\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f"
    U"\u3000\ufeff";
/// Letters, and characters whose code or bytes are close to those of a space.
constexpr char32_t kOthers[] = {'a',    'b',    0,      0x08,    0x0e,    0x1f,    '!',    0x7f,
                                0x85,   0xa1,   0xe0,   0x167f,  0x180e,  0x1fff,  0x200b, 0x2027,
                                0x202a, 0x3001, 0xfffe, 0x12000, 0x1f600, 0x10ffff};

void append_utf8(std::string& text, char32_t code) {
  const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  static constexpr unsigned kLeads[] = {0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLeads[trailing] | code >> 6 * trailing);
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

class Pieces final : public TextSource {
 public:
  Pieces(std::string_view text, Index longest, const Choices& choices, Traffic& traffic)
      : text_(text), longest_(longest), choices_(choices), traffic_(traffic) {}

  Offset next(uint8_t* to, Offset capacity) override {
    if (capacity < 4) traffic_.misuse = "a piece has room for fewer than 4 bytes";
    if (!traffic_.admit()) return -1;
    const auto count = std::min<Index>({choices_.between(1, longest_), capacity, std::ssize(text_)});
    std::memcpy(to, text_.data(), count);
    text_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view text_;
  Index longest_;
  Choices choices_;
  Traffic& traffic_;
};

/// The lists that one call has filled.
struct Tokenized {
  const TestArray& ids;
  const TestArray& offsets;
  const TestArray& new_tokens;
  const TestArray& starts;
  const TestArray& ends;
  bool has_spans;
  TokenCounts counts;

  Tokenized(Trial& trial, const std::string& text, TokenizeSpec spec)
      : ids(trial.output("ids", DType::kInt32, std::ssize(text))),
        offsets(trial.output("offsets", DType::kInt32, std::count(text.begin(), text.end(), kEnd) + 1)),
        new_tokens(trial.output("new tokens", DType::kUint8, 2 * std::ssize(text))),
        starts(trial.output("starts", DType::kInt32, std::ssize(text))),
        ends(trial.output("ends", DType::kInt32, std::ssize(text))),
        has_spans(spec.split != Split::kByte && trial.one_in(2)) {
    spec.seed = trial.bits();
    const auto spans = has_spans ? std::optional(TokenSpans{starts, ends}) : std::nullopt;
    const Index longest = trial.pick<Index>({kMaxIndex, 1, 3, 40});
    const Choices choices = trial.fork();
    trial.note("split", spec.split, "known", spec.known_tokens, "unknown", spec.unknown, "pieces of up to", longest);
    trial.run([&](Context& context) {
      Pieces pieces(text, longest, choices, trial.traffic);
      counts = tokenize(context, pieces, spec, {ids, offsets, new_tokens, spans});
    });
  }
};

/// Builds a text a character at a time, and with it what tokenizing it should give.
class TextTwin {
 public:
  TokenizeSpec spec;
  std::string text;
  std::vector<Index> ids;
  std::vector<Index> offsets{0};
  std::vector<Index> new_tokens;
  std::vector<Index> starts;
  std::vector<Index> ends;

  void add_known(const std::string& token) {
    if (!vocabulary_.try_emplace(token, spec.known_tokens).second) return;
    text += token + kEnd;
    ++spec.known_tokens;
  }
  void add(char32_t code) {
    append_utf8(text, code);
    const bool separates = spec.split == Split::kWhitespace && kSpaces.find(code) != std::u32string_view::npos;
    if (!separates && token_.empty()) starts.push_back(units_);
    units_ += code < 0x10000 ? 1 : 2;
    if (!separates) {
      append_utf8(token_, code);
      ends.resize(starts.size());
      ends.back() = units_;
    }
    if (separates || spec.split != Split::kWhitespace) end_token();
  }
  void end_document() {
    end_token();
    text += kEnd;
    offsets.push_back(std::ssize(ids));
    units_ = 0;
  }

 private:
  void end_token() {
    if (spec.split == Split::kByte) {
      for (const char byte : token_) ids.push_back(static_cast<uint8_t>(byte));
    } else if (const auto found = vocabulary_.find(token_); !token_.empty() && found != vocabulary_.end()) {
      ids.push_back(found->second);
    } else if (!token_.empty() && spec.unknown >= 0) {
      ids.push_back(spec.unknown);
    } else if (!token_.empty()) {
      ids.push_back(std::ssize(vocabulary_));
      vocabulary_[token_] = ids.back();
      for (const char byte : token_ + kEnd) new_tokens.push_back(static_cast<uint8_t>(byte));
    }
    token_.clear();
  }

  std::map<std::string, Index> vocabulary_;
  std::string token_;
  Index units_ = 0;  ///< Of UTF-16, in the current document.
};

/// Mostly a or b, so that tokens repeat, and long ones differ in a single place.
char32_t choose_letter(Choices& choices, Index variety) {
  if (!choices.one_in(variety)) return 'a';
  if (choices.one_in(2)) return 'b';
  return choices.one_in(4) ? choices.skewed(0x21, 0x10ffff) : kOthers[choices.between(0, std::ssize(kOthers) - 1)];
}

PROPERTY("tokenizer", 800, "tokens get ids in order of first appearance, wherever the pieces end") {
  TextTwin twin;
  twin.spec.split = trial.one_in(2) ? trial.up_to(Split::kByte) : Split::kWhitespace;
  const bool is_long = trial.one_in(40);
  const Index variety = trial.pick({1, 3, 30});
  const Index word_length = trial.pick({3, 3, 10, 40});
  Choices forked = trial.fork();
  Choices& choices = is_long ? forked : trial;
  for (Index known = twin.spec.split == Split::kByte ? 0 : trial.skewed(0, 8); known > 0; --known) {
    std::string token;
    for (Index length = choices.skewed(0, 4); length > 0; --length) {
      append_utf8(token, choices.one_in(10) ? ' ' : choose_letter(choices, variety));
    }
    twin.add_known(token);
  }
  if (twin.spec.known_tokens > 0 && trial.one_in(3)) twin.spec.unknown = static_cast<int32_t>(trial.between(0, 9));
  for (Index documents = trial.between(0, 4); documents > 0; --documents) {
    for (Index length = is_long ? 4000 : choices.skewed(0, 150); length > 0; --length) {
      const char32_t space = choices.one_in(3) ? kSpaces[choices.between(0, std::ssize(kSpaces) - 1)] : ' ';
      twin.add(choices.one_in(word_length) ? space : choose_letter(choices, variety));
    }
    twin.end_document();
  }
  const Tokenized got(trial, twin.text, twin.spec);
  expect_equal("the number of ids", got.counts.ids, std::ssize(twin.ids));
  expect_equal("the number of offsets", got.counts.offsets, std::ssize(twin.offsets));
  expect_equal("the bytes of new tokens", got.counts.new_tokens, std::ssize(twin.new_tokens));
  expect_list("ids", got.ids, twin.ids);
  expect_list("offsets", got.offsets, twin.offsets);
  expect_list("new tokens", got.new_tokens, twin.new_tokens);
  if (!got.has_spans) return;
  expect_list("starts", got.starts, twin.starts);
  expect_list("ends", got.ends, twin.ends);
}

TEST_CASE("words that were chosen to collide under one seed spread out under any other") {
  constexpr uint32_t kSlots = 1024;
  constexpr size_t kWords = 128;
  const auto slot_of = [](const TokenHash& hash, const std::string& word) {
    const std::string readable = word + std::string(8, ' ');
    return hash(reinterpret_cast<const uint8_t*>(readable.data()), std::ssize(word)) % kSlots;
  };
  for (const std::string stem : {"w", "a-word-of-three-parts-"}) {
    const TokenHash known(0);
    std::vector<std::string> words;
    for (int i = 0; words.size() < kWords; ++i) {
      if (slot_of(known, stem + std::to_string(i)) == 0) words.push_back(stem + std::to_string(i));
    }
    for (uint64_t seed = 1; seed <= 50; ++seed) {
      std::set<uint32_t> slots;
      for (const std::string& word : words) slots.insert(slot_of(TokenHash(seed), word));
      CHECK(slots.size() > kWords * 3 / 4);
    }
  }
}

PROPERTY("tokenizer", 400, "bytes that are not UTF-8 are tokenized within bounds, and alike wherever the pieces end") {
  std::string text;
  for (Index length = trial.between(0, 60); length > 0; --length) {
    text += static_cast<char>(trial.one_in(2) ? trial.pick({0x20, 0x80, 0xa0, 0xc2, 0xe2, 0xf0, 0xff}) : trial.bits(1));
  }
  text += kEnd;
  const TokenizeSpec spec{trial.up_to(Split::kByte)};
  const Tokenized one(trial, text, spec);
  const Tokenized other(trial, text, spec);
  expect_equal("the number of ids", one.counts.ids, other.counts.ids);
  for (Index i = 0; i < one.counts.ids; ++i) expect_copy(one.ids, i, other.ids.at(i));
}

}  // namespace
}  // namespace ndwindow::test
