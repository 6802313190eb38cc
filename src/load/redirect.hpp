#pragma once

#include <string>

// Gives Ruby another text when it opens a source file. Ruby then loads that file as it loads any other, with
// its coverage, its labels and its `#!` line; no Ruby API has that effect on every version.
namespace rubynode::load {

// Makes Ruby's calls of `open` obey `redirect`. False on a system where that is impossible.
bool take_over_open();

// The next time that this thread opens `path` as a source, it gets `descriptor` instead.
void redirect(const std::string& path, int descriptor);
// Withdraws this thread's redirect of `path`, and says whether there was one: if so, Ruby did not take it.
bool withdraw_redirect(const std::string& path);

}  // namespace rubynode::load
