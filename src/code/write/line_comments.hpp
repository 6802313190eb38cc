#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "code/model/origin.hpp"
#include "code/write/purpose.hpp"

namespace rubynode::internal::code {

// The comments of the line that is being written. Only one fits beside the code, so the others go above and
// below it, in the order in which they were written.
class LineComments {
 public:
  enum class Side : std::uint8_t { above, beside, below };

  // The parts of a finished line. The first and last are whole lines, each ended by "\n".
  struct Arrangement {
    std::string above;
    std::string beside;
    std::string below;
  };

  LineComments(const Origin* home, Purpose purpose) : home_(home), purpose_(purpose) {}

  // `blanks` come before it on that side.
  void add(const Origin& origin, Range comment, Side side, std::string blanks);
  [[nodiscard]] bool has_beside() const;

  // For the check on directives: the line has this text of the home origin; it goes on after a line break
  // inside a literal; it is nothing but this comment.
  void note_code(Range code);
  void note_continuation();
  void note_lone_comment(Range comment);

  Arrangement end_line(std::string_view indentation, bool has_code);

  // The directives, such as `# rubocop:disable`, that have come to cover other code.
  [[nodiscard]] const std::vector<Range>& stray_directives() const { return stray_; }

 private:
  struct Comment {
    const Origin* origin;
    Range range;
    Side side;
    // Nothing for those of the line.
    std::optional<std::string> blanks;
  };

  void choose_sides(bool has_code);
  void check_waiting_directives();
  [[nodiscard]] bool covers_own_code(Range directive, Range code) const;

  const Origin* home_;
  Purpose purpose_;
  std::vector<Comment> comments_;
  // From the first to the last of the home origin's code on the line's first and last rows; empty if none.
  Range first_row_ = {0, 0};
  Range last_row_ = {0, 0};
  bool is_continued_ = false;
  // Directives on lines of their own, which cover the next line with code.
  std::vector<Range> waiting_;
  std::vector<Range> stray_;
};

}  // namespace rubynode::internal::code
