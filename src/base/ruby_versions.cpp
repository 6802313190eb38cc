#include "base/ruby_versions.hpp"

#include <string_view>
#include <utility>

#include "base/ascii.hpp"

namespace rubynode {
namespace {

constexpr std::array<std::string_view, internal::kRubyVersions.size()> kVersionNames = {
    "2.7", "3.0", "3.1", "3.2", "3.3", "3.4", "4.0", "4.1"};

std::string_view version_name(RubyVersion version) {
  return kVersionNames[static_cast<std::size_t>(version)];
}

}  // namespace

std::optional<RubyVersion> ruby_version(std::string_view text) noexcept {
  for (const RubyVersion version : internal::kRubyVersions) {
    if (!text.starts_with(version_name(version))) continue;
    text.remove_prefix(version_name(version).size());
    if (text.empty() || (text.size() > 1 && text[0] == '.' && internal::is_digit(text[1]))) return version;
    break;
  }
  return std::nullopt;
}

std::string to_string(RubyVersion version) { return std::string(version_name(version)); }

RubyVersion internal::nearest_ruby_version(unsigned major, unsigned minor) {
  RubyVersion nearest = kRubyVersions.front();
  for (const RubyVersion version : kRubyVersions) {
    const std::string_view name = version_name(version);
    const std::pair<unsigned, unsigned> numbers(name.front() - '0', name.back() - '0');
    if (numbers <= std::pair(major, minor)) nearest = version;
  }
  return nearest;
}

std::string internal::known_versions() {
  std::string text = to_string(kRubyVersions.front());
  for (std::size_t index = 1; index < kRubyVersions.size(); ++index)
    text.append(index + 1 < kRubyVersions.size() ? ", " : " or ").append(kVersionNames[index]);
  return text;
}

}  // namespace rubynode
