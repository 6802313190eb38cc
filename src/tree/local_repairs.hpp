#pragma once

#include "tree/document.hpp"

// Changes to a tree that keep its meaning, but make Ruby read its text as that. Each marks what it changes
// `extension`.
namespace rubynode::internal {

// Of a node that reads, sets or declares a local.
inline Symbol local_name(const NODE& use) { return use.u1.symbol(); }

void rename_local(NODE& use, Symbol name);
// `a` becomes `a()`.
void add_parentheses(NODE& vcall);
// `a` becomes `(a = a)`.
void declare_in_place(Document& document, NODE& read);
// `expression` becomes `(a = a; expression)`, for the local of `use`.
void declare_before(Document& document, NODE& expression, const NODE* use, bool is_in_block);

}  // namespace rubynode::internal
