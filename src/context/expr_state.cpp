#include "context/expr_state.hpp"

#include <string_view>

namespace rubynode::internal {

std::string describe(ExprState state) {
  constexpr std::string_view kNames[] = {"BEG",   "END", "ENDARG", "ENDFN", "ARG",     "CMDARG", "MID",
                                         "FNAME", "DOT", "CLASS",  "LABEL", "LABELED", "FITEM"};
  std::string text;
  for (unsigned bit = 0; bit < std::size(kNames); ++bit) {
    if ((state >> bit & 1) != 0) text.append(text.empty() ? "EXPR_" : "|EXPR_").append(kNames[bit]);
  }
  return text;
}

}  // namespace rubynode::internal
