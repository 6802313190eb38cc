#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace rubynode::project {

// A fault in a file of settings or rules. The message begins with its place.
class SettingsError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A value in a YAML file, with its place. Scalars stay text, so `3.10` is not `3.1`.
struct Yaml {
  enum class Kind : std::uint8_t { nothing, text, list, map };

  // Throws SettingsError, as the functions below do for a value of another shape.
  [[noreturn]] void fail(const std::string& message) const;

  [[nodiscard]] const std::string& as_text() const;
  // The items of a list. Any other value is a list of one, and nothing is a list of none.
  [[nodiscard]] std::span<const Yaml> as_list() const;
  // The text, which must be one of these. `what` is for the message: "unknown WHAT".
  [[nodiscard]] const std::string& as_one_of(const std::vector<std::string_view>& words,
                                             const std::string& what) const;
  // It must be a map with no other keys than these, or nothing.
  void allow_keys(const std::vector<std::string_view>& names) const;
  // Null if there is no such key.
  [[nodiscard]] const Yaml* find(std::string_view key) const;

  Kind kind = Kind::nothing;
  std::string text = {};
  // Of a map, one for each item.
  std::vector<Yaml> keys = {};
  std::vector<Yaml> items = {};
  // Written in `[]` or `{}`.
  bool is_bracketed = false;

  std::shared_ptr<const std::string> file = {};
  // Both count from 1.
  int line = 1;
  int column = 1;
};

// The bytes of a small file, without the byte order mark of UTF-8. Throws SettingsError, which names it
// relative to the working folder.
std::string read_settings_file(const std::string& path);

// Throws SettingsError.
Yaml read_yaml(const std::string& path);

}  // namespace rubynode::project
