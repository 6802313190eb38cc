#pragma once

namespace rubynode::load {

// Defines the module `Lowering` in the Ruby class or module at `owner`, such as "RubyNode". Its methods are
// listed in ruby/sig/loading.rbs. Call it last: from here on, an extension's methods count as safe in
// Ractors.
void define_lowering(const char* owner);

}  // namespace rubynode::load
