#include "cli/commands/unparse/standalone.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "api/access.hpp"
#include "parse/parse_document.hpp"

namespace rubynode::cli {
namespace {

void replace_runner(std::string& text) {
  constexpr std::string_view kRunner = "rubynode run";
  const std::string_view line = std::string_view{text}.substr(0, text.find_first_of("\r\n"));
  const std::size_t at = line.find(kRunner);
  if (!line.starts_with("#!") || at == std::string_view::npos) return;
  const bool has_switches = line.size() > at + kRunner.size();
  text.replace(0, at + kRunner.size(), has_switches ? "#!/usr/bin/env -S ruby" : "#!/usr/bin/env ruby");
}

constexpr std::string_view kLoaderFeature = "rubynode/increment";

bool requires_loader(const Node& node) {
  if (node.type() != NODE_FCALL || !node.source().starts_with("require")) return false;
  std::string words(node.source());
  std::erase_if(words, [](char c) { return std::string_view(" ()'\"").find(c) != std::string_view::npos; });
  return words == "require" + std::string(kLoaderFeature);
}

void remove_loader(std::string& text) {
  if (text.find(kLoaderFeature) == std::string::npos) return;
  const auto root = internal::Access::tree(internal::parse_document(text, {.strict = true})).root();
  if (!root) return;
  std::vector<Range> calls;
  root->each_node([&](const Node& node) {
    if (requires_loader(node)) calls.push_back(node.range());
  });
  // From the end, so that the other ranges hold. This fits wherever a call does, and draws no warning.
  std::ranges::sort(calls, std::greater(), &Range::begin);
  for (const Range call : calls) text.replace(call.begin, call.size(), "begin end");
}

}  // namespace

std::string standalone(std::string lowered) {
  remove_loader(lowered);
  replace_runner(lowered);
  return lowered;
}

}  // namespace rubynode::cli
