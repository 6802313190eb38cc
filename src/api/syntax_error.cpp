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

Diagnostic diagnostic_at(const internal::Source& source, Range range, std::string_view id,
                         const std::string& message) {
  return {.id = std::string(id),
          .message = message,
          .file = source.file(),
          .range = range,
          .line = source.line(range.begin),
          .column = source.char_column(range.begin) + 1};
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  return diagnostic.file + ':' + std::to_string(diagnostic.line) + ':' + std::to_string(diagnostic.column) +
         (diagnostic.severity == Diagnostic::Severity::error ? ": error: " : ": warning: ") +
         diagnostic.message;
}

SyntaxError::SyntaxError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(lines_of(diagnostics)),
      diagnostics_(std::make_shared<const std::vector<Diagnostic>>(std::move(diagnostics))) {}

std::vector<Diagnostic> internal::diagnostics_of(const Document& document) {
  std::vector<Diagnostic> diagnostics;
  for (const Problem& problem : document.diagnostics.problems()) {
    const Source& source = document.source;
    diagnostics.push_back(diagnostic_at(source, problem.range, id_of(problem.error), problem.message));
    for (const Remark& note : problem.notes) {
      diagnostics.back().notes.push_back({note.message, note.range, source.line(note.range.begin),
                                          source.char_column(note.range.begin) + 1});
    }
  }
  return diagnostics;
}

std::vector<Diagnostic> internal::warnings_of(const Document& document) {
  std::vector<Diagnostic> warnings;
  for (const Concern& concern : document.diagnostics.warnings()) {
    warnings.push_back(
        diagnostic_at(document.source, concern.range, id_of(concern.warning), concern.message));
    warnings.back().severity = Diagnostic::Severity::warning;
  }
  return warnings;
}

}  // namespace rubynode
