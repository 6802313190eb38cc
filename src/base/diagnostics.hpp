#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rubynode/range.hpp"

namespace rubynode::internal {

enum class Error : std::uint8_t {
#define DIAGNOSTIC(id, message) id,
#include "diagnostics.def"
#undef DIAGNOSTIC
};

enum class Note : std::uint8_t {
#define NOTE(id, message) id,
#include "notes.def"
#undef NOTE
};

std::string_view id_of(Error error);

// Another place that helps to understand a problem.
struct Remark {
  Range range;
  std::string message;
};

struct Problem {
  Error error;
  Range range;
  std::string message;
  std::vector<Remark> notes = {};
};

// The errors of one parse.
class Diagnostics {
 public:
  // `detail` takes the place of the message's `{}`.
  void report(Error error, Range range, std::string_view detail = {});

  // Adds a note to the problem reported last.
  void note(Note note, Range range, std::string_view detail = {});

  // Forgets all but the first `count` problems.
  void truncate(std::size_t count) { problems_.resize(count); }

  // Puts the problems in the order of the source; some are found only when a construct ends.
  void sort();

  [[nodiscard]] bool empty() const { return problems_.empty(); }
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

}  // namespace rubynode::internal
