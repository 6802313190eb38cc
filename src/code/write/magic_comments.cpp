#include "code/write/magic_comments.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "tree/walk.hpp"

namespace rubynode::internal::code {
namespace {

constexpr MagicComment::Key kOnConstants = MagicComment::Key::shareable_constant_value;

// By their keys and values. That on constants ends with its scope, so an edit may well remove it.
std::vector<std::pair<MagicComment::Key, std::string_view>> settings_of(const Document& document,
                                                                        Purpose purpose) {
  std::vector<std::pair<MagicComment::Key, std::string_view>> settings;
  for (const MagicComment& comment : document.magic_comments) {
    if (purpose != Purpose::edit || comment.key != kOnConstants)
      settings.emplace_back(comment.key, document.source.text(comment.value));
  }
  return settings;
}

bool has_shebang(const Document& document) {
  return document.source.text().substr(document.source.start()).starts_with("#!");
}

// For each constant that is assigned, the values of `shareable_constant_value` that hold there. One holds up
// to the next, or to the end of its class.
std::map<std::string_view, std::set<std::string_view>> sharing_of_constants(const Document& document) {
  struct Event {
    Range range;
    enum class Kind : std::uint8_t { scope, setting, constant } kind;
    std::string_view text = {};
  };
  std::vector<Event> events;
  for (const MagicComment& comment : document.magic_comments) {
    if (comment.key == kOnConstants)
      events.push_back({comment.value, Event::Kind::setting, document.source.text(comment.value)});
  }
  if (events.empty()) return {};
  walk(document.root, [&](const NODE& node) {
    if (node.type == NODE_CLASS || node.type == NODE_MODULE || node.type == NODE_SCLASS)
      events.push_back({node.range, Event::Kind::scope});
    if (node.type != NODE_CDECL) return;
    const std::string_view text = document.source.text(node.range);
    events.push_back({node.range, Event::Kind::constant, text.substr(0, text.find_first_of(" \t\r\n=|&+"))});
  });
  std::ranges::stable_sort(events, {}, [](const Event& event) { return event.range.begin; });

  std::map<std::string_view, std::set<std::string_view>> sharing;
  std::vector<std::pair<std::uint32_t, std::string_view>> scopes = {{UINT32_MAX, "none"}};
  for (const Event& event : events) {
    while (scopes.back().first <= event.range.begin) scopes.pop_back();
    const std::string_view setting = scopes.back().second;
    if (event.kind == Event::Kind::scope) scopes.emplace_back(event.range.end, setting);
    if (event.kind == Event::Kind::setting) scopes.back().second = event.text;
    if (event.kind == Event::Kind::constant) sharing[event.text].insert(setting);
  }
  return sharing;
}

}  // namespace

std::optional<std::string> change_of_magic_comments(const Document& before, const Document& after,
                                                    Purpose purpose) {
  const auto old_settings = settings_of(before, purpose);
  const auto new_settings = settings_of(after, purpose);
  if (new_settings.size() < old_settings.size()) return "a magic comment would lose its effect";
  if (old_settings != new_settings || has_shebang(before) != has_shebang(after))
    return "a comment would take effect as a magic comment";
  if (purpose != Purpose::rewrite) return std::nullopt;
  const auto old_sharing = sharing_of_constants(before);
  for (const auto& [name, values] : sharing_of_constants(after)) {
    const auto old = old_sharing.find(name);
    if (old != old_sharing.end() && !std::ranges::includes(old->second, values))
      return "another `shareable_constant_value` would hold for `" + std::string(name) + '`';
  }
  return std::nullopt;
}

}  // namespace rubynode::internal::code
