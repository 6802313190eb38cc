#pragma once

#include <string>

namespace rubynode::cli {

// "rubynode 0.1.0", or in the lab "rubynode 0.1.0 with pipeline, repeat".
std::string version_text();

}  // namespace rubynode::cli
