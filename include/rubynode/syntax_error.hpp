#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "rubynode/range.hpp"

namespace rubynode {

/// One error or warning in a program. Later releases may add fields at the end.
struct Diagnostic {
  enum class Severity : std::uint8_t { error, warning };

  /// Another place that explains the error, such as the bracket that was left open.
  struct Note {
    std::string message;
    Range range;
    int line;
    std::uint32_t column;
  };

  /// The kind of error, such as "unexpected_token". An id never changes; a message may.
  std::string id;
  /// A name that it quotes is in the source's encoding.
  std::string message;
  std::string file;
  Range range;
  /// Where `range` begins, as error messages give it: the column counts characters from 1.
  int line;
  std::uint32_t column;
  std::vector<Note> notes = {};
  Severity severity = Severity::error;
};

/// "FILE:LINE:COLUMN: error: message", or the same with "warning"
std::string to_string(const Diagnostic& diagnostic);

/// The source is no valid program. `what()` has one line for each diagnostic.
class SyntaxError : public std::runtime_error {
 public:
  explicit SyntaxError(std::vector<Diagnostic> diagnostics);

  /// In the order of the source.
  [[nodiscard]] std::span<const Diagnostic> diagnostics() const noexcept { return *diagnostics_; }

 private:
  // Shared, because copying an exception must not throw.
  std::shared_ptr<const std::vector<Diagnostic>> diagnostics_;
};

}  // namespace rubynode
