#pragma once

#include <exception>
#include <string>

#include "cli/command.hpp"
#include "load/lowering.hpp"
#include "tree/document.hpp"

// How every error reads. Each text ends with a line feed.
namespace rubynode::cli {

// The error_report for standard error, in colour if that is a terminal.
std::string syntax_errors_text(const internal::Document& document);
std::string syntax_errors_text(const load::Lowering& invalid);
// The warning_report, likewise.
std::string source_warnings_text(const internal::Document& document);

// "rubynode: error: message"
std::string failure_text(const std::exception& error);

// "rubynode: warning: message"
std::string warning_text(const std::string& message);

// "subject: No such file or directory", from an errno.
Failure system_failure(const std::string& subject, int error);

}  // namespace rubynode::cli
