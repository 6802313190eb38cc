#pragma once

#include <exception>

#include <ruby.h>

// Ruby raises with longjmp, which skips destructors, and a C++ exception must not unwind Ruby's frames. So
// `define` catches whatever a method throws, and code that has a destructor pending calls Ruby only inside
// `protect`.
namespace rubynode::gem {

// A Ruby `raise`, `throw` or the like, on its way through C++ frames.
struct RubyJump {
  int state;
};

// Runs `action`, whose own frames must hold nothing with a destructor while they call Ruby.
template <typename Action>
VALUE protect(Action action) {
  struct Call {
    Action& action;
    std::exception_ptr thrown;
  } call = {action, nullptr};
  const auto run = [](VALUE data) noexcept -> VALUE {
    Call& current = *reinterpret_cast<Call*>(data);
    try {
      return current.action();
    } catch (...) {
      current.thrown = std::current_exception();
      return Qnil;
    }
  };
  int state = 0;
  const VALUE result = rb_protect(run, reinterpret_cast<VALUE>(&call), &state);
  if (state != 0) throw RubyJump{state};
  if (call.thrown) std::rethrow_exception(call.thrown);
  return result;
}

// What `function(data)` gives, or nil if it raises that class of error. It must not throw.
inline VALUE nil_on(VALUE error_class, VALUE (*function)(VALUE), VALUE data) {
  const auto give_nil = [](VALUE /*data*/, VALUE /*error*/) -> VALUE { return Qnil; };
  return rb_rescue2(function, data, +give_nil, Qnil, error_class, VALUE{0});
}

// What is left of a C++ exception once its handler has ended.
struct Failure {
  // Describes the exception that is being handled.
  static Failure current() noexcept;
  [[noreturn]] void raise() const;

  int jump = 0;
  VALUE error = Qnil;
};

template <auto function, typename... Arguments>
VALUE guarded(Arguments... arguments) {
  Failure failure;
  try {
    return function(arguments...);
  } catch (...) {
    failure = Failure::current();
  }
  failure.raise();
}

template <auto function, typename... Arguments>
void define_as(VALUE (*)(VALUE, Arguments...), VALUE owner, const char* name) {
  constexpr int kArity = sizeof...(Arguments);
  VALUE (*const method)(VALUE, Arguments...) = guarded<function, VALUE, Arguments...>;
  rb_define_method(owner, name, method, kArity);
}

template <auto function>
void define_as(VALUE (*)(int, VALUE*, VALUE), VALUE owner, const char* name) {
  VALUE (*const method)(int, VALUE*, VALUE) = guarded<function, int, VALUE*, VALUE>;
  rb_define_method(owner, name, method, -1);
}

// Makes `function` a method of `owner`, with the arity that its type implies.
template <auto function>
void define(VALUE owner, const char* name) {
  define_as<function>(function, owner, name);
}

}  // namespace rubynode::gem
