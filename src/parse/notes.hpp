#pragma once

#include "parse/syntax_error.hpp"

// Guesses at why a token is unexpected; defs/notes.def has their words.
namespace rubynode::internal {

// Adds to the error that was reported last, which is about this token.
void add_notes(const Unexpected& token, Document& document, const LexContext& lex, const Scanner& scanner);

// Whether the token stands right after a string of several lines, whose last quote was likely meant to open
// one.
bool follows_runaway_string(Range token, const Source& source, const Scanner& scanner);

}  // namespace rubynode::internal
