#include "tree/views/node_tokens.hpp"

#include <cstddef>

namespace rubynode::internal {
namespace {

constexpr TokenRoleSchema kTokenRoles[] = {
    {TokenRole::keyword, "keyword", &NodeTokens::keyword},
    {TokenRole::dot, "dot", &NodeTokens::dot},
    {TokenRole::name, "name", &NodeTokens::name},
    {TokenRole::operator_, "operator", &NodeTokens::operator_},
    {TokenRole::opening, "opening", &NodeTokens::opening},
    {TokenRole::content, "content", &NodeTokens::content},
    {TokenRole::closing, "closing", &NodeTokens::closing},
    {TokenRole::parameters_opening, "parameters_opening", &NodeTokens::parameters_opening},
    {TokenRole::parameters_closing, "parameters_closing", &NodeTokens::parameters_closing},
    {TokenRole::guard_keyword, "guard_keyword", &NodeTokens::guard_keyword},
    {TokenRole::in_keyword, "in_keyword", &NodeTokens::in_keyword},
    {TokenRole::then_keyword, "then_keyword", &NodeTokens::then_keyword},
    {TokenRole::do_keyword, "do_keyword", &NodeTokens::do_keyword},
    {TokenRole::else_keyword, "else_keyword", &NodeTokens::else_keyword},
    {TokenRole::ensure_keyword, "ensure_keyword", &NodeTokens::ensure_keyword},
    {TokenRole::end_keyword, "end_keyword", &NodeTokens::end_keyword},
};

}  // namespace

std::span<const TokenRoleSchema> token_role_schemas() { return kTokenRoles; }

TokenRange NodeTokens::operator[](TokenRole role) const {
  return this->*kTokenRoles[static_cast<std::size_t>(role)].member;
}

}  // namespace rubynode::internal

std::string_view rubynode::name_of(TokenRole role) noexcept {
  return internal::token_role_schemas()[static_cast<std::size_t>(role)].name;
}
