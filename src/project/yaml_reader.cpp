// The only file that knows yaml-cpp.
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <system_error>
#include <utility>

#include "base/source.hpp"
#include "project/yaml.hpp"

namespace rubynode::project {
namespace {

constexpr std::size_t kLargestInMegabytes = 4;
constexpr std::size_t kDeepestYaml = 32;
// Aliases of aliases would otherwise fill the memory.
constexpr std::size_t kMostCopiedBytes = std::size_t{64} << 20U;
constexpr std::string_view kMark = internal::Source::kByteOrderMark;
constexpr const char* kQuoteIt = "; Ruby code and globs often need quotes around them";

std::string shown_path(const std::string& path) {
  std::error_code no_working_folder;
  const std::filesystem::path here = std::filesystem::current_path(no_working_folder);
  return std::filesystem::path(path).lexically_proximate(here);
}

class YamlBuilder final : public YAML::EventHandler {
 public:
  YamlBuilder(const std::string& path, std::string_view text)
      : text_(text), file_(std::make_shared<const std::string>(shown_path(path))), root_{.file = file_} {}

  Yaml take() { return std::move(root_); }

  [[nodiscard]] Yaml at(const YAML::Mark& mark, Yaml::Kind kind = Yaml::Kind::nothing) const {
    return {.kind = kind, .file = file_, .line = mark.line + 1, .column = mark.column + 1};
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(has_begun_, true)) at(mark).fail("invalid YAML: this is outside the first document");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Yaml value = at(mark);
    // The mark is that of whatever follows.
    if (!open_.empty() && awaits_value()) {
      value.line = open_.back().value.keys.back().line;
      value.column = open_.back().value.keys.back().column;
    }
    add(std::move(value), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) at(mark).fail("this alias is inside the value that it names");
    add(copy_of(found->second, open_.size()), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    Yaml value = at(mark, Yaml::Kind::text);
    // "?" stands for plain text, and "!" for quoted text as well as for the `!` of `! a`.
    const bool has_tag = tag == "!"
                             ? text_.substr(std::min<std::size_t>(mark.pos, text_.size())).starts_with("! ")
                             : tag != "?";
    if (has_tag) value.fail(std::string("YAML takes this '!' for a tag") + kQuoteIt);
    // A comment has a blank after its sign, and `#{a}` or `#12` does not.
    const std::string_view rest = text_.substr(std::min<std::size_t>(mark.pos + text.size(), text_.size()));
    if (tag == "?" && rest.starts_with(" #") && rest.size() > 2 && rest.find_first_of(" \t\r\n#", 2) != 2)
      value.fail(std::string("YAML takes what follows ' #' for a comment") + kQuoteIt);
    value.text = text;
    add(std::move(value), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(at(mark, Yaml::Kind::list), anchor, style);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(at(mark, Yaml::Kind::map), anchor, style);
  }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Yaml value;
    YAML::anchor_t anchor;
    std::set<std::string> keys = {};
  };

  [[nodiscard]] bool awaits_value() const {
    return open_.back().value.keys.size() > open_.back().value.items.size();
  }

  static void check_depth(const Yaml& value, std::size_t depth) {
    if (depth > kDeepestYaml) value.fail("nested deeper than " + std::to_string(kDeepestYaml) + " levels");
  }

  void open(Yaml value, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    check_depth(value, open_.size());
    value.is_bracketed = style == YAML::EmitterStyle::Flow;
    open_.push_back({std::move(value), anchor});
  }

  void close() {
    Open last = std::move(open_.back());
    open_.pop_back();
    add(std::move(last.value), last.anchor);
  }

  void add(Yaml value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = copy_of(value, open_.size());
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (Open& outer = open_.back(); outer.value.kind == Yaml::Kind::list || awaits_value()) {
      outer.value.items.push_back(std::move(value));
    } else {
      if (!outer.keys.insert(value.as_text()).second)
        value.fail("the key '" + value.text + "' is given twice");
      outer.value.keys.push_back(std::move(value));
    }
  }

  Yaml copy_of(const Yaml& original, std::size_t depth) {
    for (std::vector<std::pair<const Yaml*, std::size_t>> pending = {{&original, depth}}; !pending.empty();) {
      const auto [value, level] = pending.back();
      pending.pop_back();
      check_depth(*value, level);
      copied_bytes_ += sizeof(Yaml) + value->text.size();
      if (copied_bytes_ > kMostCopiedBytes) original.fail("the aliases repeat too much");
      for (const Yaml& key : value->keys) pending.emplace_back(&key, level + 1);
      for (const Yaml& item : value->items) pending.emplace_back(&item, level + 1);
    }
    return original;
  }

  std::string_view text_;
  std::shared_ptr<const std::string> file_;
  Yaml root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Yaml> anchors_;
  std::size_t copied_bytes_ = 0;
  bool has_begun_ = false;
};

}  // namespace

std::string read_settings_file(const std::string& path) {
  const auto failure = [&path](const std::string& cause) {
    return SettingsError(shown_path(path) + ": " + cause);
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw failure(error.message());
  if (size > kLargestInMegabytes << 20U)
    throw failure("over the limit of " + std::to_string(kLargestInMegabytes) + " MB");
  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)))
    throw failure(std::generic_category().message(errno));
  if (text.starts_with(kMark)) text.erase(0, kMark.size());
  return text;
}

Yaml read_yaml(const std::string& path) {
  const std::string text = read_settings_file(path);
  std::istringstream stream(text);
  YamlBuilder builder(path, text);
  try {
    YAML::Parser parser(stream);
    if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    builder.at(error.mark).fail("invalid YAML: " + error.msg + kQuoteIt);
  }
  return builder.take();
}

}  // namespace rubynode::project
