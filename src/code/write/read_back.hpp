#pragma once

#include <memory>
#include <vector>

#include "code/model/unwritable.hpp"
#include "code/write/draft.hpp"

namespace rubynode::internal::code {

// The one check of all that is written: the text is parsed again. A tree says which names are locals and
// which block each belongs to, so an equal tree has the same bindings too.
class ReadBack {
 public:
  ReadBack(const Subject& subject, const Draft& draft);

  // The objects whose text reads as another tree, in the order of the text.
  [[nodiscard]] Objects misread() const { return misread_; }
  // Why the text is wrong, if it is misread.
  [[nodiscard]] std::string complaint() const;
  // What is wrong although the tree is right, and so would be wrong with any other spelling.
  [[nodiscard]] std::vector<Obstacle> obstacles() const;

 private:
  void read(bool strict);
  // Null unless a whole ERB template is being written.
  [[nodiscard]] const Document* original_erb() const;
  [[nodiscard]] bool changes_markup() const;
  [[nodiscard]] std::string complaint_about(const Problem& problem) const;

  const Subject& subject_;
  const Draft& draft_;
  std::shared_ptr<Document> printed_;
  std::vector<Object*> misread_;
};

}  // namespace rubynode::internal::code
