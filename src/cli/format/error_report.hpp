#pragma once

#include <optional>
#include <string>

#include "dump/formats.hpp"
#include "tree/document.hpp"

// A document's syntax errors with their notes, and its warnings; docs/errors.md has both formats.
namespace rubynode::cli {

// For people: "FILE:LINE:COLUMN: error: message", and the line with a caret.
std::string error_report(const internal::Document& document, bool coloured);

// The same for its warnings, each of which ends with its id.
std::string warning_report(const internal::Document& document, bool coloured);

// What another version of Ruby would refuse, as notes.
std::string places_report(const internal::Source& source, const internal::Diagnostics& refused);

// For programs: one line.
void write_json_error_report(const internal::Document& document, const internal::Drain& drain);

// One line of `check --oldest`. `places` is what the version before `oldest` refuses.
void write_json_oldest_report(const internal::Document& document, std::optional<RubyVersion> oldest,
                              const internal::Diagnostics& places, const internal::Drain& drain);

}  // namespace rubynode::cli
