#pragma once

#include <array>
#include <string>

#include "rubynode/parse_options.hpp"

namespace rubynode::internal {

inline constexpr std::array kRubyVersions = {RubyVersion::v2_7, RubyVersion::v3_0, RubyVersion::v3_1,
                                             RubyVersion::v3_2, RubyVersion::v3_3, RubyVersion::v3_4,
                                             RubyVersion::v4_0, RubyVersion::v4_1};

// The newest version that is not newer than that Ruby, or else the oldest.
RubyVersion nearest_ruby_version(unsigned major, unsigned minor);

// For messages: "2.7, 3.0, ... or 4.1"
std::string known_versions();

}  // namespace rubynode::internal
