#include "load/expected_files.hpp"

#include <iterator>
#include <map>
#include <unordered_set>
#include <utility>

#include "load/ruby_functions.hpp"
#include "load/state_lock.hpp"

namespace rubynode::load {
namespace {

struct Expectation {
  Expected text;
  bool will_open;
  bool was_opened = false;
};

struct ExpectedFiles {
  static ExpectedFiles& all() {
    // Never destroyed, because files are opened while the process ends.
    static auto* const files = new ExpectedFiles;  // NOLINT(*-avoid-non-const-global-variables)
    return *files;
  }

  // By thread and path. The main program may also be loaded by `-r`, and is then expected twice.
  using Waiting = std::multimap<std::pair<RubyValue, std::string>, Expectation>;

  Waiting::iterator latest(const char* path) {
    const auto [first, end] = waiting.equal_range({rb_thread_current(), path});
    return first == end ? waiting.end() : std::prev(end);
  }

  Waiting waiting;
  std::unordered_set<std::string> lowered;
};

}  // namespace

void expect_file(const std::string& path, Expected text, bool will_open) {
  const auto lock = lock_state();
  ExpectedFiles& files = ExpectedFiles::all();
  files.waiting.emplace(std::pair(rb_thread_current(), path), Expectation{text, will_open});
  if (text == Expected::lowered) files.lowered.insert(path);
}

void note_opening(const char* path) {
  if (ruby_native_thread_p() == 0) return;
  const auto lock = lock_state();
  ExpectedFiles& files = ExpectedFiles::all();
  const auto found = files.latest(path);
  if (found != files.waiting.end() && found->second.will_open &&
      std::exchange(found->second.was_opened, true))
    files.waiting.erase(found);
}

Expected take_expected_file(const std::string& path) {
  const auto lock = lock_state();
  ExpectedFiles& files = ExpectedFiles::all();
  const auto found = files.latest(path.c_str());
  return found == files.waiting.end() ? Expected::no : files.waiting.extract(found).mapped().text;
}

bool was_lowered(const std::string& path) {
  const auto lock = lock_state();
  return ExpectedFiles::all().lowered.contains(path);
}

}  // namespace rubynode::load
