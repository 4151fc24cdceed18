// The tokenizer.
#pragma once

#include "schema/array.hpp"
#include "text/tokenizer.hpp"

namespace ndwindow::schema {

NDWINDOW_CONSTANT(kEndMark);
NDWINDOW_ENUM(Split, kWhitespace, kCodePoint, kByte);
NDWINDOW_STRUCT(TokenizeSpec, split, known_tokens, unknown, seed);
NDWINDOW_STRUCT(TokenSpans, starts, ends);
NDWINDOW_STRUCT(TokenLists, ids, offsets, new_tokens, spans);
NDWINDOW_STRUCT(TokenCounts, ids, offsets, new_tokens);

NDWINDOW_KERNEL(tokenize, text, spec, out);

}  // namespace ndwindow::schema
