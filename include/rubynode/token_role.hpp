#pragma once

#include <cstdint>
#include <string_view>

namespace rubynode {

/// What a token does in its node. docs/library/tokens.md says which roles each class of code objects has.
enum class TokenRole : std::uint8_t {
  keyword,             // the one that names the construct: `if`, `def`, `when`, `return`
  dot,                 // `.`, `&.` or `::`
  name,                // of a method, variable or constant; the `+` of `a + b`
  operator_,           // `=`, `+=`, `&&`, `=>`, the `*` of a splat
  opening,             // a bracket, a quote, or the `do` of a block
  content,             // all that lies between the quotes
  closing,             // a bracket, a quote, or the `end` of a block
  parameters_opening,  // `|` in a block, `(` in a lambda
  parameters_closing,  //
  guard_keyword,       // the `if` or `unless` after a pattern
  in_keyword,          // of `for`
  then_keyword,        // also the `?` of `a ? b : c`
  do_keyword,          // of `while`, `until` or `for`
  else_keyword,        // also the `:` of `a ? b : c`
  ensure_keyword,      //
  end_keyword,         //
};

/// Its name in Ruby and in JSON, such as "operator".
std::string_view name_of(TokenRole role) noexcept;

}  // namespace rubynode
