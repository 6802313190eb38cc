#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "code/model/object.hpp"
#include "tree/document.hpp"

namespace rubynode::cli::lint {

// Empty if the text does not begin with what could be a rule's id.
std::string_view id_at_start_of(std::string_view text);

// Where the comments `# rubynode:disable ID, ID` of one program turn rules off.
class Disabling {
 public:
  // `program` is called only if such a comment stands alone on its line.
  Disabling(internal::Document& document, const std::function<internal::code::Object&()>& program);

  [[nodiscard]] bool covers(std::string_view id, std::uint32_t offset) const;

 private:
  // By id. Both the beginnings and the ends ascend.
  std::map<std::string_view, std::vector<Range>> ranges_;
};

}  // namespace rubynode::cli::lint
