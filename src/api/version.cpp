#include "rubynode/version.hpp"

namespace rubynode {

std::string_view version() noexcept { return RUBYNODE_VERSION; }

}  // namespace rubynode
