#pragma once

#include <optional>
#include <string>

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// How the surroundings of one placeholder differ between the pattern and the replacement, although a frame
// of the one has taken the place of the other's.
class ChangeOfSurroundings {
 public:
  // `source` lies in `old_frame`, and `destination` in `new_frame`.
  ChangeOfSurroundings(Object& source, const Object& old_frame, Object& destination, const Object& new_frame);

  // Why that code, which the placeholder took, would mean something else there; nothing if it would not.
  [[nodiscard]] std::optional<std::string> harm_to(Object& code) const;

 private:
  // The jump that ends the frame with a value, if the replacement has more to do after the code.
  std::optional<Kind> bypassing_jump_;
  // A `redo` starts again at the code in only one of the two.
  bool moves_start_;
};

}  // namespace rubynode::internal::code
