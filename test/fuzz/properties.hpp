#pragma once

#include <string_view>

// What must hold for any bytes at all. Each function throws std::logic_error if it does not.
namespace rubynode::fuzz {

// Any errors are well-formed, and every view can show the tree, even a partial one.
void check_parse(std::string_view source);

// A valid program prints as plain Ruby with the same tree, and that prints as itself.
void check_round_trip(std::string_view source);

// A valid program gets graphs in correct SSA form, from its tree and from its code objects, and they can be
// listed.
void check_flow(std::string_view source);

// After random edits, a valid program is either refused or printed as text that reads back as the edited
// objects.
void check_edit(std::string_view source);

}  // namespace rubynode::fuzz
