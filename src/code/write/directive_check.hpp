#pragma once

#include <cstddef>
#include <vector>

#include "code/model/origin.hpp"
#include "code/write/purpose.hpp"

namespace rubynode::internal::code {

// Whether each directive for one line, such as `# rubocop:disable`, still covers its code. It is told what
// comes on each row of the new text; all ranges are of the home origin.
class DirectiveCheck {
 public:
  DirectiveCheck(const Origin* home, Purpose purpose) : home_(home), purpose_(purpose) {}

  void note_code(Range code);
  // A comment beside the code of this row.
  void note_beside(Range comment);
  // One that was beside code, and has come to stand alone.
  void note_displaced(Range comment);
  // One on a line of its own, before the next line with code.
  void note_alone(Range comment);

  // After a line break that a comment cannot precede, as one inside a literal.
  void continue_line() { ++row_; }
  void end_line(bool has_code);

  [[nodiscard]] std::vector<Range> stray_directives() const;

 private:
  struct Placed {
    Range text;
    std::size_t row;
  };

  [[nodiscard]] bool is_directive(Range comment) const;

  const Origin* home_;
  Purpose purpose_;
  std::size_t row_ = 0;
  std::size_t first_row_of_line_ = 0;
  // In the order of the rows.
  std::vector<Placed> code_;
  std::vector<Placed> directives_;
  std::vector<Range> waiting_;
  std::vector<Range> displaced_;
};

}  // namespace rubynode::internal::code
