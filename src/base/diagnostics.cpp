#include "base/diagnostics.hpp"

#include <algorithm>

namespace rubynode::internal {
namespace {

struct Row {
  std::string_view id;
  std::string_view message;
};

constexpr Row kRows[] = {
#define DIAGNOSTIC(id, message) {#id, message},
#include "diagnostics.def"
#undef DIAGNOSTIC
};

const Row& row_of(Error error) { return kRows[static_cast<std::size_t>(error)]; }

}  // namespace

std::string_view id_of(Error error) { return row_of(error).id; }

void Diagnostics::report(Error error, Range range, std::string_view detail) {
  std::string message(row_of(error).message);
  for (auto place = message.find("{}"); place != std::string::npos;
       place = message.find("{}", place + detail.size())) {
    message.replace(place, 2, detail);
  }
  problems_.push_back({error, range, std::move(message)});
}

void Diagnostics::sort() {
  std::stable_sort(problems_.begin(), problems_.end(), [](const Problem& left, const Problem& right) {
    return left.range.begin < right.range.begin;
  });
}

}  // namespace rubynode::internal
