// The extension that the command carries. As a preloaded library, it also gives Ruby its lowered main
// program.

#include <fcntl.h>

#include <cstdlib>
#include <string>

#include "load/extension.hpp"
#include "load/redirect.hpp"
#include "load/ruby_functions.hpp"

namespace {

// ruby/script.rb describes the variable. A script that starts Ruby, such as rbenv's, only passes it on.
[[gnu::constructor]] void redirect_script() {
  const char* const handover = std::getenv("RUBYNODE_SCRIPT");
  if (!rb_thread_current || !handover || *handover == ',') return;
  const std::string fields = handover;
  const int descriptor = std::stoi(fields);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  rubynode::load::redirect(fields.substr(fields.find(',', fields.find(',') + 1) + 1), descriptor);
  rubynode::load::take_over_open();
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void Init_native() {
  rubynode::load::define_lowering("RubyNodeRun::RubyNode");
}
