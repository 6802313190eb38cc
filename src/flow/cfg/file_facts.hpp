#pragma once

#include "tree/document.hpp"
#include "tree/views/calls.hpp"

namespace rubynode::internal::flow {

// What a file does in one place that changes the meaning of code elsewhere in it.
struct FileFacts {
  explicit FileFacts(const Document& document) { add(document); }
  void add(const Document& document);

  // Whether this is a call of Kernel's own `raise`, `fail`, `exit`, `exit!`, `abort` or `throw`.
  [[nodiscard]] bool never_returns(const Call& call) const;

  // A bit for each of those names that may mean another method: without a receiver, and after `Kernel.`.
  unsigned redefined = 0;
  unsigned redefined_on_kernel = 0;
  bool opens_program = false;   // it names TOPLEVEL_BINDING, or has ERB use it
  bool opens_closures = false;  // it asks a block parameter for its binding
  bool opens_all = false;       // it gives `eval` or `binding` another name
  bool frozen_strings = false;
};

// Whether the node is a call that hands the locals around it to other code, as `binding` and `eval` do.
bool opens_scope(const NODE* node);

}  // namespace rubynode::internal::flow
