#pragma once

#include <string>

#include "dump/formats.hpp"
#include "tree/document.hpp"

// A document's syntax errors with their notes; docs/errors.md has both formats.
namespace rubynode::cli {

// For people: "FILE:LINE:COLUMN: error: message", and the line with a caret.
std::string error_report(const internal::Document& document, bool coloured);

// For programs: one line.
void write_json_error_report(const internal::Document& document, const internal::Drain& drain);

}  // namespace rubynode::cli
