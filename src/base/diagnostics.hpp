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

enum class Warning : std::uint8_t {
#define WARNING(id, example, message) id,
#include "warnings.def"
#undef WARNING
};

inline constexpr Warning kWarnings[] = {
#define WARNING(id, example, message) Warning::id,
#include "warnings.def"
#undef WARNING
};

std::string_view id_of(Error error);
std::string_view id_of(Warning warning);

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

// A place that draws a warning.
struct Concern {
  Warning warning;
  Range range;
  std::string message;
};

// The errors and the warnings of one parse.
class Diagnostics {
 public:
  // `detail` takes the place of the message's `{}`.
  void report(Error error, Range range, std::string_view detail = {});

  // Adds a note to the problem reported last.
  void note(Note note, Range range, std::string_view detail = {});

  void warn(Warning warning, Range range, std::string_view detail = {});

  // Forgets all but the first `count` problems.
  void truncate(std::size_t count) { problems_.resize(count); }

  template <typename Test>
  void forget_warnings_if(Test test) {
    std::erase_if(warnings_, test);
  }

  // Puts both lists in the order of the source; some are found only when a construct ends.
  void sort();

  // Whether there are no errors.
  [[nodiscard]] bool empty() const { return problems_.empty(); }
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  [[nodiscard]] const std::vector<Concern>& warnings() const { return warnings_; }

 private:
  std::vector<Problem> problems_;
  std::vector<Concern> warnings_;
};

}  // namespace rubynode::internal
