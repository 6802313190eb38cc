#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "rubynode/value.hpp"
#include "tree/document.hpp"

namespace rubynode::internal {

// A TransformSink that builds a Value.
class ValueBuilder {
 public:
  explicit ValueBuilder(const std::shared_ptr<Document>& document) : document_(document) {}

  Value take() { return std::move(result_); }

  void nil() { add(Value()); }
  void empty() { add(Value::False()); }
  void integer(std::int64_t value) { add(Integer(value)); }
  void name(Symbol name) { symbol(name); }
  void symbol(Symbol symbol);
  void literal(const Literal& literal);
  void table(const LocalTable& table);
  void host(std::int64_t /*handle*/) { nil(); }
  void node(NODE& node);

  void begin_node(const NODE& node) { open_.push_back({node.type}); }
  void attribute(std::string_view name);
  void end_node() { close(std::move(open_.back().attributes)); }
  void begin_list(const NODE& node) { begin_node(node); }
  void item() { open_.back().items.emplace_back(); }
  void end_list() { close(std::move(open_.back().items)); }
  // Ends a node as its bare hash, without its type.
  Value take_attributes() { return std::move(open_.back().attributes); }

 private:
  // The last attribute or item is nil until its value comes.
  struct Open {
    NodeType type;
    Value::Hash attributes = {};
    Value::Array items = {};
  };

  void add(Value value);
  void close(Value contents);

  const std::shared_ptr<Document>& document_;
  std::vector<Open> open_;
  Value result_;
};

}  // namespace rubynode::internal
