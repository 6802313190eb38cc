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

// Case does not matter, and `-` stands for `_`.
bool spells(std::string_view written, std::string_view name) {
  return std::equal(written.begin(), written.end(), name.begin(), name.end(),
                    [](char a, char b) { return (a == '-' ? '_' : to_lower(a)) == b; });
}

// The name after `coding:` or `coding=`, wherever in the comment that stands, as editors write it.
std::string_view encoding_name(std::string_view comment) {
  constexpr std::string_view kCoding = "coding";
  for (; comment.size() > kCoding.size(); comment.remove_prefix(1)) {
    if (!equal_ignoring_case(comment.substr(0, kCoding.size()), kCoding)) continue;
    std::string_view rest = trim(comment.substr(kCoding.size()));
    if (!rest.starts_with(':') && !rest.starts_with('=')) continue;
    rest = trim(rest.substr(1));
    if (rest.starts_with('"')) rest.remove_prefix(1);
    const auto* end =
        std::find_if(rest.begin(), rest.end(), [](char c) { return !is_word_char(c) && c != '-'; });
    const std::string_view name(rest.begin(), end);
    // In `coding: utf-8-*-`, the last dash belongs to the marker.
    return rest.substr(name.size()).starts_with("*-") ? name.substr(0, name.size() - 1) : name;
  }
  return {};
}

std::optional<Encoding> find_encoding(std::string_view name) {
  if (const auto encoding = Encoding::find(name)) return encoding;
  // Emacs appends the kind of line ends.
  const std::size_t dash = name.rfind('-');
  const std::string_view suffix = dash == kNone ? "" : name.substr(dash + 1);
  const bool emacs = spells(suffix, "unix") || spells(suffix, "dos") || spells(suffix, "mac");
  return emacs ? Encoding::find(name.substr(0, dash)) : std::nullopt;
}

class Reader {
 public:
  Reader(Document& document, Range comment, bool in_header)
      : document_(document), comment_(comment), in_header_(in_header) {}

  void read() {
    const std::string_view text = document_.source.text(comment_).substr(1);
    if (in_header_ && may_name_encoding()) set_encoding(encoding_name(text));

    constexpr std::string_view kMarker = "-*-";
    const std::size_t open = text.find(kMarker);
    const std::size_t close = open == kNone ? kNone : text.find(kMarker, open + kMarker.size());
    if (close == kNone) return read_setting(text);
    std::string_view settings = text.substr(open + kMarker.size(), close - open - kMarker.size());
    for (std::size_t end = 0; end != kNone; settings.remove_prefix(end + 1)) {
      end = settings.find(';');
      read_setting(settings.substr(0, end));
    }
  }

 private:
  [[nodiscard]] std::string_view before() const {
    return document_.source.text({document_.source.start(), comment_.begin});
  }

  // The first line, or the second after `#!`.
  [[nodiscard]] bool may_name_encoding() const {
    const std::size_t line_feed = before().rfind('\n');
    if (line_feed == kNone) return true;
    return document_.comments.size() == 2 && before().starts_with("#!") && before().find('\n') == line_feed;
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

  void set_encoding(std::string_view name) {
    if (name.empty()) return;
    const std::optional<Encoding> encoding = find_encoding(name);
    if (!encoding) return document_.diagnostics.report(Error::unknown_encoding, range_of(name), name);
    document_.source.set_encoding(*encoding);
    record(Key::encoding, name);
  }

  void read_setting(std::string_view setting) {
    const std::size_t colon = setting.find(':');
    if (colon == kNone) return;
    const std::string_view key = trim(setting.substr(0, colon));
    std::string_view value = trim(setting.substr(colon + 1));
    if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"'))
      value = value.substr(1, value.size() - 2);

    if (spells(key, "frozen_string_literal")) {
      if (in_header_ && (spells(value, "true") || spells(value, "false")))
        record(Key::frozen_string_literal, value);
    } else if (spells(key, "shareable_constant_value") && alone_on_its_line()) {
      for (const auto* known : {"none", "literal", "experimental_everything", "experimental_copy"}) {
        if (spells(value, known)) record(Key::shareable_constant_value, value);
      }
    }
  }

  Document& document_;
  Range comment_;
  bool in_header_;
};

// Beyond the header only `shareable_constant_value` counts, and nearly every comment shows at once that it
// is not that.
bool may_be_magic(std::string_view comment) {
  comment.remove_prefix(std::min(comment.find_first_not_of("# \t"), comment.size()));
  return comment.starts_with("-*-") || spells(comment.substr(0, 3), "sha");
}

}  // namespace

void read_magic_comment(Document& document, Range comment, bool in_header) {
  if (in_header || may_be_magic(document.source.text(comment))) Reader(document, comment, in_header).read();
}

}  // namespace rubynode::internal
