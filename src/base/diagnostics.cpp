#include "base/diagnostics.hpp"

#include <algorithm>

namespace rubynode::internal {
namespace {

struct Message {
  std::string_view id;
  std::string_view message;
};

constexpr Message kMessages[] = {
#define DIAGNOSTIC(id, message) {#id, message},
#include "diagnostics.def"
#undef DIAGNOSTIC
};

constexpr Message kWarningMessages[] = {
#define WARNING(id, example, message) {#id, message},
#include "warnings.def"
#undef WARNING
};

const Message& row_of(Error error) { return kMessages[static_cast<std::size_t>(error)]; }
const Message& row_of(Warning warning) { return kWarningMessages[static_cast<std::size_t>(warning)]; }

constexpr std::string_view kNotes[] = {
#define NOTE(id, message) message,
#include "notes.def"
#undef NOTE
};

std::string with_detail(std::string_view pattern, std::string_view detail) {
  std::string message;
  for (auto place = pattern.find("{}"); place != std::string_view::npos; place = pattern.find("{}")) {
    message.append(pattern.substr(0, place)).append(detail);
    pattern.remove_prefix(place + 2);
  }
  return message.append(pattern);
}

}  // namespace

std::string_view id_of(Error error) { return row_of(error).id; }
std::string_view id_of(Warning warning) { return row_of(warning).id; }

void Diagnostics::report(Error error, Range range, std::string_view detail) {
  problems_.push_back({error, range, with_detail(row_of(error).message, detail)});
}

void Diagnostics::note(Note note, Range range, std::string_view detail) {
  problems_.back().notes.push_back({range, with_detail(kNotes[static_cast<std::size_t>(note)], detail)});
}

void Diagnostics::warn(Warning warning, Range range, std::string_view detail) {
  warnings_.push_back({warning, range, with_detail(row_of(warning).message, detail)});
}

void Diagnostics::sort() {
  const auto earlier = [](const auto& left, const auto& right) {
    return left.range.begin < right.range.begin;
  };
  std::stable_sort(problems_.begin(), problems_.end(), earlier);
  std::stable_sort(warnings_.begin(), warnings_.end(), earlier);
}

}  // namespace rubynode::internal
