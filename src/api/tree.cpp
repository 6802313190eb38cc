#include "rubynode/tree.hpp"

#include <algorithm>

#include "api/access.hpp"
#include "tree/compare.hpp"

namespace rubynode {

using internal::Access;

std::optional<Node> Tree::root() const noexcept { return Access::handle(document_, document_->root); }

std::optional<Node> Tree::begin_blocks() const noexcept {
  return Access::handle(document_, document_->begin_blocks);
}

Value Tree::transform(TransformOptions options) const {
  const std::optional<Node> node = root();
  return node ? node->transform(options) : Value();
}

std::vector<std::string> Tree::locals() const {
  std::vector<std::string> names;
  if (!document_->locals) return names;
  for (const internal::Symbol name : document_->locals->names) {
    if (name) names.emplace_back(name->text);
  }
  return names;
}

RubyVersion Tree::target() const noexcept { return document_->target; }
std::vector<Diagnostic> Tree::warnings() const { return internal::warnings_of(*document_); }

std::string_view Tree::file() const noexcept { return document_->source.file(); }
std::string_view Tree::encoding() const noexcept { return document_->source.encoding().name(); }
std::string_view Tree::source() const noexcept { return document_->source.text(); }

std::string_view Tree::source(Range range) const noexcept {
  const std::string_view before_end = source().substr(0, range.end);
  return before_end.substr(std::min<std::size_t>(range.begin, before_end.size()));
}

Position Tree::position(std::uint32_t offset) const {
  const internal::Source& text = document_->source;
  offset = std::min(offset, static_cast<std::uint32_t>(text.text().size()));
  return {text.line(offset), text.byte_column(offset), text.char_column(offset)};
}

std::span<const Range> Tree::comments() const noexcept { return document_->comments; }
std::optional<Range> Tree::data() const noexcept { return document_->data; }

bool operator==(const Tree& left, const Tree& right) {
  return alike(left.document_->root, right.document_->root, internal::Likeness::meaning);
}

}  // namespace rubynode
