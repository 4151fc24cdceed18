// Splitting UTF-8 text into token ids, a bounded piece at a time.
#pragma once

#include <cstdint>
#include <optional>

#include "array/array.hpp"
#include "array/context.hpp"
#include "text/vocabulary.hpp"

namespace ndwindow {

/// Documents as UTF-8, each followed by kEndMark.
class TextSource {
 public:
  /// Writes the next bytes, at most `capacity` (which is 4 or more), and gives their number: 0 at the end, and -1 on
  /// failure. A piece may end anywhere.
  virtual Offset next(uint8_t* to, Offset capacity) = 0;

 protected:
  ~TextSource() = default;
};

enum class Split : uint8_t {
  kWhitespace,  ///< On what JavaScript's \s matches.
  kCodePoint,
  kByte,  ///< The ids are the bytes, and the vocabulary plays no part.
};

struct TokenizeSpec {
  Split split = Split::kWhitespace;
  Index known_tokens = 0;  ///< This many documents come first, and are the given vocabulary.
  int32_t unknown = -1;    ///< The id of every new token; with -1 they extend the vocabulary.
  uint64_t seed = 0;       ///< Of the hash. It changes no result, and should be one that the text's author cannot know.
};

/// Where each token lies in its document, in UTF-16 code units as JavaScript counts them.
struct TokenSpans {
  Array starts;
  Array ends;
};

/// 1-D arrays that are filled from their starts.
struct TokenLists {
  Array ids;
  Array offsets;                    ///< 0, and the number of ids after each document.
  Array new_tokens;                 ///< UTF-8, with kEndMark after each token.
  std::optional<TokenSpans> spans;  ///< As long as `ids`. Not for Split::kByte.
};

/// How many entries of each list were written.
struct TokenCounts {
  Index ids = 0;
  Index offsets = 0;
  Index new_tokens = 0;
};

TokenCounts tokenize(Context& context, TextSource& text, const TokenizeSpec& spec, const TokenLists& out);

}  // namespace ndwindow
