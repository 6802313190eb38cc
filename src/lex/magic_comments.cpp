#include "lex/magic_comments.hpp"

#include <algorithm>
#include <optional>

#include "base/ascii.hpp"

namespace rubynode::internal {
namespace {

using Key = MagicComment::Key;
constexpr auto kNone = std::string_view::npos;

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take(std::string_view& text, std::size_t length) {
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(taken.size());
  return taken;
}

// Takes the characters before the first for which `ends` holds.
std::string_view take_until(std::string_view& text, bool (*ends)(char)) {
  return take(text, static_cast<std::size_t>(std::find_if(text.begin(), text.end(), ends) - text.begin()));
}

bool ends_value(char c) { return is_space(c) || c == '"' || c == ';'; }
bool ends_key(char c) { return ends_value(c) || c == '\'' || c == ':'; }

bool skip(std::string_view& text, char c) { return text.starts_with(c) && !take(text, 1).empty(); }

// The name after `coding:` or `coding=`, wherever in the comment that stands, as editors write it.
std::optional<std::string_view> loose_encoding_name(std::string_view comment) {
  constexpr std::string_view kCoding = "coding";
  while (comment.size() > kCoding.size()) {
    const char after = comment[kCoding.size()];
    if (spells(comment.substr(0, kCoding.size()), kCoding) &&
        (after == ':' || after == '=' || is_space(after)))
      break;
    comment.remove_prefix(1);
  }
  take(comment, kCoding.size());
  comment = trim(comment);
  if (!skip(comment, ':') && !skip(comment, '=')) return std::nullopt;
  comment = trim(comment);
  if (comment.empty()) return std::nullopt;
  const auto ends_name = [](char c) { return !is_ascii(c) || (!is_word_char(c) && c != '-'); };
  return std::string_view(comment.begin(), std::find_if(comment.begin(), comment.end(), ends_name));
}

// Ruby lets anything follow `utf-8`, for the sake of Emacs's `utf-8-unix`, but knows `utf-8-hfs`.
std::optional<Encoding> find_encoding(std::string_view name) {
  const bool utf8 =
      equal_ignoring_case(name.substr(0, 5), "utf-8") && !equal_ignoring_case(name, "utf-8-hfs");
  return utf8 ? Encoding::kUtf8 : Encoding::find(name);
}

// Takes `key: value` from the front; where no colon and value follow, just the key.
std::optional<Setting> take_setting(std::string_view& text) {
  take_until(text, [](char c) { return !ends_key(c); });
  const std::string_view key = take_until(text, ends_key);
  text = trim(text);
  if (!skip(text, ':')) return std::nullopt;
  text = trim(text);
  if (text.empty()) return std::nullopt;
  if (!skip(text, '"')) return Setting{key, take_until(text, ends_value)};
  const std::string_view value = take(text, text.find('"'));
  skip(text, '"');
  return Setting{key, value};
}

// Whether the text is one word or setting, or has any number between two `-*-`, and `accept` takes them all.
template <typename Accept>
bool read_settings(std::string_view text, Accept accept) {
  constexpr std::string_view kMarker = "-*-";
  if (text.find(kMarker) == kNone) {
    const std::optional<Setting> setting = take_setting(text);
    return trim(text).empty() && (!setting || accept(*setting));
  }
  take(text, text.find(kMarker) + kMarker.size());
  if (text.find(kMarker) == kNone) return false;
  bool accepted = true;
  for (text = text.substr(0, text.find(kMarker)); !text.empty();) {
    if (const std::optional<Setting> setting = take_setting(text)) accepted = accept(*setting) && accepted;
  }
  return accepted;
}

class MagicCommentReader {
 public:
  MagicCommentReader(Document& document, Range comment, bool in_header)
      : document_(document), comment_(comment), in_header_(in_header) {}

  void read() {
    const std::string_view text = document_.source.text(comment_).substr(1);
    // Each setting has a colon, and most lines of a header have none.
    if (text.find(':') == kNone && !may_name_encoding()) return;
    if (read_settings(text, [this](Setting setting) { return apply(setting); }) || !may_name_encoding())
      return;
    const std::optional<std::string_view> name = loose_encoding_name(text);
    if (!name || set_encoding(*name)) return;
    document_.diagnostics.report(Error::unknown_encoding, range_of(*name), *name);
    // Any bytes are valid in this one, so that the name is the only error.
    document_.source.set_encoding(Encoding::kBinary);
  }

 private:
  [[nodiscard]] std::string_view before() const {
    return document_.source.text({document_.source.start(), comment_.begin});
  }

  // The first line, or the second if the first is a `#!` line for Ruby.
  [[nodiscard]] bool may_name_encoding() const {
    if (!in_header_ || document_.comments.size() > 2) return false;
    const std::string_view source = document_.source.text();
    const bool shebang =
        source.starts_with("#!") && source.substr(0, source.find('\n')).find("ruby") != kNone;
    return std::ranges::count(before(), '\n') == (shebang ? 1 : 0);
  }

  [[nodiscard]] bool alone_on_its_line() const {
    const std::size_t last = before().find_last_not_of(" \t");
    return last == kNone || before()[last] == '\n';
  }

  [[nodiscard]] Range range_of(std::string_view text) const {
    const auto begin = static_cast<std::uint32_t>(text.data() - document_.source.text().data());
    return {begin, begin + static_cast<std::uint32_t>(text.size())};
  }

  void record(Key key, std::string_view value) { document_.magic_comments.push_back({key, range_of(value)}); }

  bool set_encoding(std::string_view name) {
    const std::optional<Encoding> encoding = find_encoding(name);
    if (!encoding) return false;
    document_.source.set_encoding(*encoding);
    record(Key::encoding, name);
    return true;
  }

  // False for an unknown encoding.
  bool apply(Setting setting) {
    const auto [key, value] = setting;
    if (spells(key, "coding") || spells(key, "encoding")) return !may_name_encoding() || set_encoding(value);
    if (spells(key, "frozen_string_literal")) {
      if (in_header_ && (spells(value, "true") || spells(value, "false")))
        record(Key::frozen_string_literal, value);
    } else if (spells(key, "shareable_constant_value") && alone_on_its_line() && is_way_to_share(value)) {
      record(Key::shareable_constant_value, value);
    }
    return true;
  }

  Document& document_;
  Range comment_;
  bool in_header_;
};

// Beyond the header only `shareable_constant_value` counts, and nearly every comment shows at once that it
// is not that.
bool may_be_magic(std::string_view comment) {
  while (!comment.empty() && (comment[0] == '#' || comment[0] == ' ' || comment[0] == '\t'))
    comment.remove_prefix(1);
  return comment.starts_with("-*-") || spells(comment.substr(0, 3), "sha");
}

}  // namespace

bool spells(std::string_view written, std::string_view name) {
  return std::equal(written.begin(), written.end(), name.begin(), name.end(),
                    [](char a, char b) { return (a == '-' ? '_' : to_lower(a)) == b; });
}

bool is_way_to_share(std::string_view value) {
  return spells(value, "none") || spells(value, "literal") || spells(value, "experimental_everything") ||
         spells(value, "experimental_copy");
}

std::vector<Setting> settings_in(std::string_view comment) {
  std::vector<Setting> settings;
  if (!comment.starts_with('#')) return settings;
  read_settings(comment.substr(1), [&settings](Setting setting) {
    settings.push_back(setting);
    return true;
  });
  return settings;
}

void read_magic_comment(Document& document, Range comment, bool in_header) {
  if (in_header || may_be_magic(document.source.text(comment)))
    MagicCommentReader(document, comment, in_header).read();
}

}  // namespace rubynode::internal
