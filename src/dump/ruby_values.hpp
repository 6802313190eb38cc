#pragma once

#include <string>

#include "dump/ruby_literals.hpp"
#include "tree/document.hpp"

namespace rubynode::internal {

// A ValueSink that appends each value to a text, as Ruby.
class RubyValues {
 public:
  RubyValues(std::string& out, const Document& document) : out_(out), document_(document) {}

  void nil() { out_ += "nil"; }
  void empty() { out_ += "false"; }
  void integer(std::int64_t value) { ruby_literals::append_integer(out_, value); }
  void name(Symbol name) { ruby_literals::append(out_, name); }
  void symbol(Symbol symbol) { ruby_literals::append(out_, symbol); }
  void literal(const Literal& literal) { ruby_literals::append(out_, literal); }
  void table(const LocalTable& table);
  void host(std::int64_t /*handle*/) { nil(); }
  // No literal can be a node, so this is a hash of what a node adds to its attributes.
  void node(const NODE& node);

 protected:
  std::string& out() { return out_; }
  [[nodiscard]] const Document& document() const { return document_; }

 private:
  std::string& out_;
  const Document& document_;
};

}  // namespace rubynode::internal
