#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/symbol.hpp"

namespace rubynode::internal {

// The names that Ruby will read as local variables at the point that the printer has reached.
class VisibleLocals {
 public:
  void open_block() { scopes_.push_back({declared_.size(), first_visible_}); }

  // A method or class body, which sees none of the locals around it.
  void open_body() {
    open_block();
    first_visible_ = declared_.size();
  }

  void close() {
    for (; declared_.size() > scopes_.back().size; declared_.pop_back()) {
      latest_[declared_.back().name] = declared_.back().hidden;
    }
    first_visible_ = scopes_.back().first_visible;
    scopes_.pop_back();
  }

  void declare(Symbol name) {
    if (has(name)) return;
    if (name->index >= latest_.size()) latest_.resize(2 * std::size_t{name->index} + 1);
    declared_.push_back({name->index, latest_[name->index]});
    latest_[name->index] = static_cast<std::uint32_t>(declared_.size());
  }

  [[nodiscard]] bool has(Symbol name) const {
    return name->index < latest_.size() && latest_[name->index] > first_visible_;
  }

 private:
  struct Declaration {
    std::uint32_t name;
    std::uint32_t hidden;
  };

  struct Scope {
    std::size_t size;
    std::size_t first_visible;
  };

  std::vector<Declaration> declared_;
  // For each name's index, its latest place in `declared_`, counted from 1.
  std::vector<std::uint32_t> latest_;
  std::vector<Scope> scopes_;
  std::size_t first_visible_ = 0;
};

}  // namespace rubynode::internal
