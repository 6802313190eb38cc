#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "rubynode/range.hpp"
#include "rubynode/token_role.hpp"

namespace rubynode::internal {

// Where a token stands, or nothing if it is not written.
using TokenRange = std::optional<Range>;

// The tokens that belong to a node and not to its children. There is a member for each TokenRole.
struct NodeTokens {
  [[nodiscard]] TokenRange operator[](TokenRole role) const;

  TokenRange keyword = {};
  TokenRange dot = {};
  // Of a keyword parameter, it includes the colon.
  TokenRange name = {};
  TokenRange operator_ = {};
  TokenRange opening = {};
  TokenRange content = {};
  TokenRange closing = {};
  TokenRange parameters_opening = {};
  TokenRange parameters_closing = {};
  TokenRange guard_keyword = {};
  TokenRange in_keyword = {};
  TokenRange then_keyword = {};
  TokenRange do_keyword = {};
  TokenRange else_keyword = {};
  TokenRange ensure_keyword = {};
  TokenRange end_keyword = {};
};

struct TokenRoleSchema {
  TokenRole role;
  std::string_view name;
  TokenRange NodeTokens::*member;
};

// In the order of TokenRole.
std::span<const TokenRoleSchema> token_role_schemas();

}  // namespace rubynode::internal
