#pragma once

#include <cstdint>

#include "tree/node.hpp"

// What tokens and rules carry on the parser's stack. Each is at most two words, because Bison copies them.
namespace rubynode::internal {

class Builder;
class LexContext;
class Recovery;
class TokenStream;

// A name or an operator.
struct Word {
  Symbol name;
  Range range;
};

enum class Dot : std::uint8_t { period, safe, colons };

// A list that is still growing.
struct List {
  NODE* head;
  NODE* tail;
};

struct Arguments {
  NODE* list;
  // A `block_pass` that has no call yet.
  NODE* block;
};

// The `str` and `evstr` nodes of a string, linked through their third slots until the string is whole.
struct Parts {
  NODE* first;
  NODE* last;
};

// Bison's stack can grow only if its locations are trivial, and then Bison writes one as four numbers.
struct Location : Range {
  Location() = default;
  constexpr Location(Range range) : Range(range) {}  // NOLINT(google-explicit-constructor): `@$ = range`
  constexpr Location(int /*line*/, int /*column*/, int /*line*/, int /*column*/) : Range{0, 0} {}
};

// From the start of one to the end of the other: `@first + @last`.
constexpr Range operator+(Range first, Range last) { return {first.begin, last.end}; }

}  // namespace rubynode::internal
