#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// The renaming of a local, known to leave the meaning of every name alone.
class Renaming {
 public:
  // Of the outermost local `name` that `code` mentions. Throws std::invalid_argument with the reason against
  // it.
  Renaming(Object& code, std::string_view name, std::string_view new_name, Encoding encoding);

  // What `apply` will edit.
  [[nodiscard]] Objects mentions() const { return mentions_; }
  void apply() const;

 private:
  std::string new_name_;
  Encoding encoding_;
  std::vector<Object*> mentions_;
};

}  // namespace rubynode::internal::code
