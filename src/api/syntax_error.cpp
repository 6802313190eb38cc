#include "rubynode/syntax_error.hpp"

#include <utility>

#include "api/access.hpp"

namespace rubynode {
namespace {

std::string lines_of(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!text.empty()) text += '\n';
    text += to_string(diagnostic);
  }
  return text;
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  return diagnostic.file + ':' + std::to_string(diagnostic.line) + ':' + std::to_string(diagnostic.column) +
         ": error: " + diagnostic.message;
}

SyntaxError::SyntaxError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(lines_of(diagnostics)),
      diagnostics_(std::make_shared<const std::vector<Diagnostic>>(std::move(diagnostics))) {}

std::vector<Diagnostic> internal::diagnostics_of(const Document& document) {
  const Source& source = document.source;
  std::vector<Diagnostic> diagnostics;
  for (const Problem& problem : document.diagnostics.problems()) {
    diagnostics.push_back({.id = std::string(id_of(problem.error)),
                           .message = problem.message,
                           .file = source.file(),
                           .range = problem.range,
                           .line = source.line(problem.range.begin),
                           .column = source.char_column(problem.range.begin) + 1});
    for (const Remark& note : problem.notes) {
      diagnostics.back().notes.push_back({note.message, note.range, source.line(note.range.begin),
                                          source.char_column(note.range.begin) + 1});
    }
  }
  return diagnostics;
}

}  // namespace rubynode
