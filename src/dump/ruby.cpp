#include <algorithm>
#include <string>
#include <utility>

#include "dump/formats.hpp"
#include "dump/ruby_values.hpp"
#include "dump/text_transform.hpp"

namespace rubynode::internal {
namespace {

class OneLine : public RubyValues {
 public:
  using RubyValues::RubyValues;

  void begin_node(const NODE& node) { open(node, ", {"); }
  void begin_list(const NODE& node) { open(node, ", ["); }
  void end_node() { close("}]"); }
  void end_list() { close("]]"); }

  void attribute(std::string_view name) {
    item();
    key(name);
  }
  void item() {
    if (!take_first()) out() += ", ";
  }

 protected:
  // Whether nothing has come since the last opening bracket.
  bool take_first() { return std::exchange(first_, false); }
  void key(std::string_view name) { ((out() += ':') += name) += "=>"; }

 private:
  void open(const NODE& node, std::string_view bracket) {
    ((out() += "[:") += name_of(node.type)) += bracket;
    first_ = true;
  }
  void close(std::string_view brackets) {
    out() += brackets;
    first_ = false;
  }

  bool first_ = true;
};

// A node that does not fit on its line has one line for each attribute or item.
class Indented : public OneLine {
 public:
  Indented(std::string& out, const Document& document, TransformOptions options)
      : OneLine(out, document), options_(options) {}

  void begin_node(NODE& node) {
    descend(node);
    OneLine::begin_node(node);
  }
  void begin_list(NODE& node) {
    descend(node);
    OneLine::begin_list(node);
  }
  void end_node() {
    ascend();
    OneLine::end_node();
  }
  void end_list() {
    ascend();
    OneLine::end_list();
  }

  void attribute(std::string_view name) {
    item();
    key(name);
    key_width_ = name.size() + std::string_view(":=>").size();
  }
  void item() {
    if (fitting_levels_ > 0) return OneLine::item();
    out() += take_first() ? "\n" : ",\n";
    out().append(2 * std::min(broken_levels_, kDeepestIndentation), ' ');
    key_width_ = 0;
  }

 private:
  static constexpr std::size_t kWidth = 100;
  static constexpr std::size_t kLeastWidth = 50;
  // Without a limit, the text would grow with the square of the depth.
  static constexpr std::size_t kDeepestIndentation = 40;

  void descend(NODE& node) { ++(fitting_levels_ > 0 || fits(node) ? fitting_levels_ : broken_levels_); }
  void ascend() { --(fitting_levels_ > 0 ? fitting_levels_ : broken_levels_); }

  bool fits(NODE& node) {
    const std::size_t room = kWidth - std::min(2 * broken_levels_ + key_width_, kWidth - kLeastWidth);
    trial_.clear();
    OneLine line(trial_, document());
    for (Transform steps(&node, options_, line); trial_.size() < room && steps.step();) {
    }
    return trial_.size() < room;
  }

  TransformOptions options_;
  // The open nodes: first those that take several lines, then those within one.
  std::size_t broken_levels_ = 0;
  std::size_t fitting_levels_ = 0;
  std::size_t key_width_ = 0;
  std::string trial_;
};

}  // namespace

void write_ruby(const Document& document, TransformOptions options, const Drain& drain) {
  std::string text;
  OneLine sink(text, document);
  transform_to_text(document.root, options, sink, text, drain);
  drain(text += '\n');
}

void write_pretty_ruby(const Document& document, TransformOptions options, const Drain& drain) {
  std::string text;
  Indented sink(text, document, options);
  transform_to_text(document.root, options, sink, text, drain);
  drain(text += '\n');
}

}  // namespace rubynode::internal
