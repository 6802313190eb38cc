#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "code/model/object.hpp"

// Which names a piece of code has, and which it has not.
namespace rubynode::internal::code {

using ast::NameKind;

struct ListedName {
  std::string text;
  Encoding encoding;
};

// Each name once, in the order of the text.
struct Inventory {
  std::vector<ListedName> defined;
  std::vector<ListedName> used;
};

Inventory inventory_of(Object& code, std::optional<NameKind> kind);

// Throws std::invalid_argument unless `base` can name a variable or a constant once it has a number.
std::string fresh_name(Object& code, std::string_view base, Encoding encoding);

}  // namespace rubynode::internal::code
