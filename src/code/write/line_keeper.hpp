#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "code/write/output_buffer.hpp"

namespace rubynode::internal::code {

// Breaks lines so that each piece of lowered code is on the line where it was written. A first pass over the
// pieces measures how far each falls short, and a second one breaks the lines.
//
// Where the order has changed, as in `g(f(x))` for `x⏎|> f⏎|> g`, not all can have their lines. Then the
// first piece that can have its line gets it, and the code that follows in the source always does.
class LineKeeper {
 public:
  // Without `may_guess`, a line that might end a statement always ends with a backslash.
  LineKeeper(const Origin& home, bool may_guess) : home_(home), may_guess_(may_guess) {}

  // Call this before each piece that stands for the source at `offset`. `text` is how the piece begins.
  void reach(OutputBuffer& buffer, std::uint32_t offset, std::string_view text);
  // Ends the first pass. False if no line needs breaking.
  bool decide();

 private:
  struct Piece {
    std::uint32_t offset;
    // The line breaks that it lacks.
    std::ptrdiff_t shortfall;
    bool gets_its_line = false;
  };

  const Origin& home_;
  bool may_guess_;
  std::vector<Piece> pieces_;
  bool is_decided_ = false;
  std::size_t reached_ = 0;
};

}  // namespace rubynode::internal::code
