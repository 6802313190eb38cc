#include "parse/syntax_error.hpp"

#include <string>

namespace rubynode::internal {
namespace {

std::string_view readable(std::string_view token) { return token == "'\\n'" ? "end of line" : token; }

}  // namespace

void report_unexpected(Builder& build, Range range, std::string_view found,
                       std::span<const std::string_view> expected) {
  std::string detail(readable(found));
  for (const std::string_view& token : expected) {
    detail.append(&token == expected.data() ? ", expecting " : " or ").append(readable(token));
  }
  build.error(Error::unexpected_token, range, detail);
}

}  // namespace rubynode::internal
