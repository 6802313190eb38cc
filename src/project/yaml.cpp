#include "project/yaml.hpp"

#include <algorithm>

#include "project/spelling.hpp"

namespace rubynode::project {

void Yaml::fail(const std::string& message) const {
  throw SettingsError(*file + ':' + std::to_string(line) + ':' + std::to_string(column) + ": " + message);
}

const std::string& Yaml::as_text() const {
  if (kind == Kind::nothing) fail("a value is missing here");
  if (kind != Kind::text) {
    fail(std::string("text is expected here, but YAML reads this as a ") +
         (kind == Kind::list ? "list" : "map") + "; if it is text, put it in quotes");
  }
  return text;
}

std::span<const Yaml> Yaml::as_list() const {
  if (kind == Kind::list || kind == Kind::nothing) return items;
  return {this, 1};
}

const std::string& Yaml::as_one_of(const std::vector<std::string_view>& words,
                                   const std::string& what) const {
  if (std::ranges::find(words, as_text()) == words.end())
    fail("unknown " + what + " '" + text + "'; " + suggestion(text, words));
  return text;
}

void Yaml::allow_keys(const std::vector<std::string_view>& names) const {
  if (kind != Kind::map && kind != Kind::nothing)
    fail("keys with values are expected here, such as '" + std::string(names.front()) + ": ...'");
  for (const Yaml& key : keys) static_cast<void>(key.as_one_of(names, "key"));
}

const Yaml* Yaml::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &Yaml::text);
  return found == keys.end() ? nullptr : &items[static_cast<std::size_t>(found - keys.begin())];
}

}  // namespace rubynode::project
