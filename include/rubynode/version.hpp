#pragma once

#include <string_view>

namespace rubynode {

/// The version of the library, as MAJOR.MINOR.PATCH.
std::string_view version() noexcept;

}  // namespace rubynode
