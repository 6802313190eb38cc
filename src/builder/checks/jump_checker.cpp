#include "builder/checks/jump_checker.hpp"

namespace rubynode::internal {

void JumpChecker::add(const NODE& jump) {
  Jumps& others = jump.type == NODE_RETRY ? retries_ : exits_;
  (jump.type == NODE_YIELD ? yields_ : others).push_back(&jump);
}

void JumpChecker::forget_all(std::uint32_t begin) {
  for (Jumps* jumps : {&exits_, &retries_, &yields_}) forget(*jumps, begin);
}

void JumpChecker::scope_ends(std::uint32_t begin) {
  refuse_exits(begin);
  class_ends(begin);
}

void JumpChecker::class_ends(std::uint32_t begin) {
  report(retries_, begin, Error::retry_outside_rescue);
  report(yields_, begin, Error::yield_outside_method);
}

void JumpChecker::report(Jumps& jumps, std::uint32_t begin, Error error) {
  for (; any_since(jumps, begin); jumps.pop_back()) {
    document_.diagnostics.report(error, jumps.back()->range, name_of(jumps.back()->type));
  }
}

}  // namespace rubynode::internal
