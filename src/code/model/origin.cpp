#include "code/model/origin.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "parse/parse_document.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal::code {
namespace {

bool is_indent(char c) { return c == ' ' || c == '\t'; }

// The first that begins at the offset or later.
const Range* first_from(std::span<const Range> ranges, std::uint32_t offset) {
  return std::partition_point(ranges.data(), ranges.data() + ranges.size(),
                              [offset](Range range) { return range.begin < offset; });
}

void sort_by_begin(std::vector<Range>& ranges) {
  std::sort(ranges.begin(), ranges.end(), [](Range a, Range b) { return a.begin < b.begin; });
}

bool is_quoted(const NODE& node) {
  switch (node.type) {
    case NODE_LIT:
    case NODE_MATCH:
    case NODE_STR:
    case NODE_DSTR:
    case NODE_XSTR:
    case NODE_DXSTR:
    case NODE_DSYM:
    case NODE_DREGX:
    case NODE_DREGX_ONCE: return true;
    default: return false;
  }
}

}  // namespace

Origin::Origin(std::shared_ptr<Document> document, Reading reading)
    : document_(std::move(document)), reading_(reading) {
  for (const Heredoc& heredoc : document_->heredocs)
    heredoc_bodies_.push_back({heredoc.body.begin, heredoc.terminator.end});
  sort_by_begin(heredoc_bodies_);
}

const TokenTable& Origin::tokens() const { return tokens_of(*document_); }

std::string_view Origin::line_break() const {
  return text().substr(0, text().find('\n')).ends_with('\r') ? "\r\n" : "\n";
}

const Range* Origin::comment_at(std::uint32_t offset) const {
  const Range* const next = first_from(document_->comments, offset + 1);
  return next != document_->comments.data() && offset < next[-1].end ? next - 1 : nullptr;
}

std::uint32_t Origin::next_token(std::uint32_t offset, std::string_view also) const {
  while (offset < text().size()) {
    const char c = text()[offset];
    if (c == '\n') {
      offset = after_heredocs(offset + 1);
    } else if (is_space(c) || c == '\\' || also.find(c) != std::string_view::npos) {
      ++offset;
    } else if (const Range* const comment = c == '#' || c == '=' ? comment_at(offset) : nullptr) {
      offset = comment->end;
    } else {
      break;
    }
  }
  return offset;
}

std::uint32_t Origin::previous(std::string_view word, std::uint32_t offset) const {
  for (;;) {
    const std::size_t found = text().substr(0, offset).rfind(word);
    if (found == std::string_view::npos) return offset;
    const Range* const comment = comment_at(static_cast<std::uint32_t>(found));
    if (!comment) return static_cast<std::uint32_t>(found);
    offset = comment->begin;
  }
}

std::uint32_t Origin::line_start(std::uint32_t offset) const {
  return document_->source.line_range(offset).begin;
}

bool Origin::begins_line(std::uint32_t offset) const {
  while (offset > 0 && is_indent(text()[offset - 1])) --offset;
  return offset <= document_->source.start() || text()[offset - 1] == '\n';
}

std::string_view Origin::indentation(std::uint32_t offset) const {
  const std::string_view line = text().substr(line_start(offset));
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::span<const Range> Origin::comments_in(Range range) const {
  return {first_from(document_->comments, range.begin),
          first_from(document_->comments, std::max(range.begin, range.end))};
}

bool Origin::governs_file(Range comment) const {
  const auto& magic = document_->magic_comments;
  return (comment.begin == document_->source.start() && has_at(comment.begin, "#!")) ||
         std::any_of(magic.begin(), magic.end(),
                     [comment](const MagicComment& one) { return comment.contains(one.value); });
}

std::span<const Range> Origin::comments_above(std::uint32_t offset, bool all) const {
  if (!begins_line(offset)) return {};
  const Range* const end = first_from(document_->comments, offset);
  const Range* first = end;
  for (; first != document_->comments.data(); offset = (--first)->begin) {
    const Range comment = first[-1];
    const std::string_view between = text({comment.end, offset});
    if (between.find_first_not_of(" \t\r\n") != std::string_view::npos || !begins_line(comment.begin)) break;
    if (!all && (text()[comment.begin] != '#' || std::count(between.begin(), between.end(), '\n') > 1)) break;
    if (governs_file(comment)) break;
  }
  return {first, end};
}

std::span<const Range> Origin::comment_beside(std::uint32_t offset) const {
  const std::size_t next = text().find_first_not_of(" \t,;", offset);
  if (next == std::string_view::npos || text()[next] != '#') return {};
  return comments_in({offset, static_cast<std::uint32_t>(next + 1)});
}

std::span<const Heredoc> Origin::heredocs_opened_in(Range range) const {
  const auto from = [&all = document_->heredocs](std::uint32_t offset) {
    return std::partition_point(all.begin(), all.end(),
                                [offset](const Heredoc& one) { return one.opener.begin < offset; });
  };
  return {from(range.begin), from(range.end)};
}

const Heredoc* Origin::heredoc_at(Range opener) const {
  const std::span<const Heredoc> found = heredocs_opened_in(opener);
  return !found.empty() && found.front().opener == opener ? &found.front() : nullptr;
}

std::uint32_t Origin::after_heredocs(std::uint32_t line_start) const {
  const Range* const end = heredoc_bodies_.data() + heredoc_bodies_.size();
  for (const Range* body = nullptr;
       (body = first_from(heredoc_bodies_, line_start)) != end && body->begin == line_start;) {
    line_start = body->end;
  }
  return line_start;
}

void Origin::find_verbatim() const {
  std::vector<Range> all;
  for (NODE* const root : {document_->root, document_->begin_blocks}) {
    walk(root, [&](const NODE& node) {
      if (is_quoted(node)) all.push_back(node.range);
    });
  }
  for (const Range comment : document_->comments) {
    if (text()[comment.begin] == '=' && comment.begin > 0) all.push_back({comment.begin - 1, comment.end});
  }
  sort_by_begin(all);
  for (const Range range : all) {
    if (!verbatim_.empty() && range.begin < verbatim_.back().end) {
      verbatim_.back().end = std::max(verbatim_.back().end, range.end);
    } else if (text(range).find('\n') != std::string_view::npos) {
      verbatim_.push_back(range);
    }
  }
}

bool Origin::is_verbatim(std::uint32_t offset) const {
  std::call_once(verbatim_found_, [this] { find_verbatim(); });
  const Range* const next = first_from(verbatim_, offset + 1);
  return next != verbatim_.data() && offset < next[-1].end;
}

}  // namespace rubynode::internal::code
