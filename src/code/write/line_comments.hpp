#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "code/model/origin.hpp"
#include "code/write/directive_check.hpp"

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

  LineComments(const Origin* home, Purpose purpose)
      : home_(home), purpose_(purpose), directives_(home, purpose) {}

  // `blanks` come before it on that side.
  void add(const Origin& origin, Range comment, Side side, std::string blanks);
  [[nodiscard]] bool has_beside() const;

  Arrangement end_line(std::string_view indentation, bool has_code);

  DirectiveCheck& directives() { return directives_; }

 private:
  struct Comment {
    const Origin* origin;
    Range range;
    Side side;
    // Nothing for those of the line.
    std::optional<std::string> blanks;
  };

  void choose_sides(bool has_code);
  void note_directives(bool has_code);

  const Origin* home_;
  Purpose purpose_;
  std::vector<Comment> comments_;
  DirectiveCheck directives_;
};

}  // namespace rubynode::internal::code
