#include "ruby/boundary.hpp"

#include <new>
#include <stdexcept>

#include "rubynode/syntax_error.hpp"

namespace rubynode::gem {
namespace {

Failure failure_of(VALUE error_class, const char* message) noexcept {
  try {
    return {.error = protect([&] { return rb_exc_new_str(error_class, rb_utf8_str_new_cstr(message)); })};
  } catch (const RubyJump& jump) {
    return {.jump = jump.state};
  }
}

}  // namespace

Failure Failure::current() noexcept {
  try {
    throw;
  } catch (const RubyJump& jump) {
    return {.jump = jump.state};
  } catch (const SyntaxError& error) {
    return failure_of(rb_eSyntaxError, error.what());
  } catch (const std::invalid_argument& error) {
    return failure_of(rb_eArgError, error.what());
  } catch (const std::bad_alloc&) {
    return failure_of(rb_eNoMemError, "failed to allocate memory");
  } catch (const std::exception& error) {
    return failure_of(rb_eRuntimeError, error.what());
  }
}

void Failure::raise() const {
  if (jump != 0) rb_jump_tag(jump);
  rb_exc_raise(error);
}

}  // namespace rubynode::gem
