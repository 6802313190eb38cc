#pragma once

#include <cstdint>
#include <vector>

#include "tree/document.hpp"

namespace rubynode::internal {

// Finds `break`, `next`, `redo`, `retry` and `yield` where they have nowhere to go. What allows one may
// come after it, as in `break while a`, so each waits here until a construct around it is built.
class JumpChecker {
 public:
  explicit JumpChecker(Document& document) : document_(document) {}

  void add(const NODE& jump);

  // Each takes the offset at which the construct begins.
  void loop_ends(std::uint32_t begin) { forget(exits_, begin); }
  void rescue_clause_ends(std::uint32_t begin) { forget(retries_, begin); }
  void allow_yields(std::uint32_t begin) { forget(yields_, begin); }
  void refuse_exits(std::uint32_t begin) { report(exits_, begin, Error::jump_outside_loop); }
  void forget_all(std::uint32_t begin);
  // Nothing outside a method, a `class << a` or the program allows a jump inside it.
  void scope_ends(std::uint32_t begin);
  // The body of a class or module may leave a loop around it.
  void class_ends(std::uint32_t begin);

 private:
  using Jumps = std::vector<const NODE*>;

  static bool any_since(const Jumps& jumps, std::uint32_t begin) {
    return !jumps.empty() && jumps.back()->range.begin >= begin;
  }
  static void forget(Jumps& jumps, std::uint32_t begin) {
    while (any_since(jumps, begin)) jumps.pop_back();
  }
  void report(Jumps& jumps, std::uint32_t begin, Error error);

  Document& document_;
  Jumps exits_;
  Jumps retries_;
  Jumps yields_;
};

}  // namespace rubynode::internal
