#pragma once

#include <string>

#include "rubynode/parse_options.hpp"

namespace rubynode::cli {

// Asks that Ruby, a path or a name in PATH. If it gives no answer, starting it will show why.
RubyVersion version_of_ruby(std::string ruby);

}  // namespace rubynode::cli
