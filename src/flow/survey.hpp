#pragma once

#include "tree/document.hpp"

namespace rubynode::internal::flow {

// What a program does anywhere that changes the meaning of code elsewhere in it.
struct Survey {
  explicit Survey(const Document& document) { add(document); }
  void add(const Document& document);

  bool defines_raise = false;
  // It names TOPLEVEL_BINDING, or has ERB use it.
  bool opens_program = false;
  // It asks a block parameter for its binding, so any block may give its scope away.
  bool opens_blocks = false;
  // It gives `eval` or `binding` another name.
  bool opens_all = false;
  bool frozen_strings = false;
};

// Whether the node is a call that hands the locals around it to other code, as `binding` and `eval` do.
bool opens_scope(const NODE& node);

// `raise` or `Kernel.raise`.
bool is_raise(const NODE& call);

}  // namespace rubynode::internal::flow
