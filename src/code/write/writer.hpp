#pragma once

#include <string>

#include "code/write/draft.hpp"

namespace rubynode::internal::code {

struct Writing {
  std::string text;
  Encoding encoding;
  // How many drafts it took; 0 for text that had no edits.
  int drafts = 0;
};

// The object's text with its edits; for the statement of an implicit Program, that Program's.
//
// The text is parsed again and compared with the objects. Where it reads differently, more of the statement
// is printed anew. Throws std::invalid_argument if no text reads back right, or if a Program would be
// invalid.
Writing write(Object& object, LostComments lost = LostComments::dropped);

}  // namespace rubynode::internal::code
