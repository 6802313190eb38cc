#include "cli/errors.hpp"

#include <new>
#include <system_error>

#include "api/access.hpp"

namespace rubynode::cli {

std::string syntax_errors_text(const internal::Document& document) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics_of(document)) text += to_string(diagnostic) + '\n';
  return text;
}

std::string failure_text(const std::exception& error) {
  const char* const message = dynamic_cast<const std::bad_alloc*>(&error) ? "out of memory" : error.what();
  return std::string("rubynode: error: ") + message + '\n';
}

Failure system_failure(const std::string& subject, int error) {
  Failure failure(subject + ": " + std::generic_category().message(error));
  return failure;
}

}  // namespace rubynode::cli
