#include "load/expected_files.hpp"

#include <iterator>
#include <map>
#include <mutex>
#include <unordered_set>
#include <utility>

#include "load/ruby_functions.hpp"

namespace rubynode::load {
namespace {

struct ExpectedFiles {
  static ExpectedFiles& all() {
    // Never destroyed, because a Ractor may still load files while the process ends.
    static auto* const files = new ExpectedFiles;  // NOLINT(*-avoid-non-const-global-variables)
    return *files;
  }

  std::mutex mutex;
  // By thread and path. The main program may also be loaded by `-r`, and is then expected twice.
  std::multimap<std::pair<RubyValue, std::string>, Expected> waiting;
  std::unordered_set<std::string> lowered;
};

}  // namespace

void expect_file(const std::string& path, bool is_lowered) {
  ExpectedFiles& files = ExpectedFiles::all();
  const std::lock_guard lock(files.mutex);
  files.waiting.emplace(std::pair(rb_thread_current(), path),
                        is_lowered ? Expected::lowered : Expected::plain);
  if (is_lowered) files.lowered.insert(path);
}

Expected take_expected_file(const std::string& path) {
  ExpectedFiles& files = ExpectedFiles::all();
  const std::lock_guard lock(files.mutex);
  const auto [first, end] = files.waiting.equal_range({rb_thread_current(), path});
  // An earlier one may be left from a text that Ruby refused.
  return first == end ? Expected::no : files.waiting.extract(std::prev(end)).mapped();
}

bool was_lowered(const std::string& path) {
  ExpectedFiles& files = ExpectedFiles::all();
  const std::lock_guard lock(files.mutex);
  return files.lowered.contains(path);
}

}  // namespace rubynode::load
