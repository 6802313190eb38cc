#include "code/write/line_comments.hpp"

#include <algorithm>

#include "code/model/comments.hpp"

namespace rubynode::internal::code {

void LineComments::add(const Origin& origin, Range comment, Side side, std::string blanks) {
  comments_.push_back({&origin, comment_text(origin, comment), side, std::move(blanks)});
}

bool LineComments::has_beside() const {
  return std::ranges::count(comments_, Side::beside, &Comment::side) > 0;
}

// Of those that want to be beside the code, the last may, unless a later one must be above. A directive must.
void LineComments::choose_sides(bool has_code) {
  const auto has_other_origin = [this](const Comment& one) { return one.origin != comments_.front().origin; };
  if (std::ranges::none_of(comments_, has_other_origin))
    std::ranges::stable_sort(comments_, {}, [](const Comment& one) { return one.range.begin; });
  const auto is_pinned = [](const Comment& one) {
    return one.side == Side::beside && is_line_directive(*one.origin, one.range);
  };
  const auto pinned = std::ranges::find_if(comments_, is_pinned);
  auto pivot = pinned;
  for (auto one = comments_.begin(); pinned == comments_.end() && one != comments_.end(); ++one) {
    if (one->side != Side::below) pivot = one;
  }
  for (auto one = comments_.begin(); one != comments_.end(); ++one) {
    if (one == pivot || is_pinned(*one) || (pivot == comments_.end() && has_code)) continue;
    const Side side = one < pivot || one->side == Side::above ? Side::above : Side::below;
    if (one->side == Side::beside) one->blanks.reset();
    one->side = side;
  }
}

LineComments::Arrangement LineComments::end_line(std::string_view indentation, bool has_code) {
  Arrangement parts;
  if (purpose_ != Purpose::lower && (comments_.size() > 1 || !has_code)) choose_sides(has_code);
  for (const Comment& comment : comments_) {
    const std::string_view text = comment.origin->text(comment.range);
    const std::string_view blanks = comment.blanks ? *comment.blanks : indentation;
    if (comment.side == Side::beside) {
      parts.beside.append(has_code || !parts.beside.empty() ? blanks : indentation).append(text);
    } else {
      std::string& lines = comment.side == Side::above ? parts.above : parts.below;
      lines.append(text.starts_with('=') ? "" : blanks).append(text) += '\n';
    }
  }
  note_directives(has_code);
  comments_.clear();
  return parts;
}

void LineComments::note_directives(bool has_code) {
  std::vector<Range> below;
  for (const Comment& comment : comments_) {
    if (comment.origin != home_) continue;
    if (home_->begins_line(comment.range.begin)) {
      comment.side == Side::above ? directives_.note_alone(comment.range) : below.push_back(comment.range);
    } else if (has_code && comment.side == Side::beside) {
      directives_.note_beside(comment.range);
    } else {
      directives_.note_displaced(comment.range);
    }
  }
  directives_.end_line(has_code);
  for (const Range comment : below) directives_.note_alone(comment);
}

}  // namespace rubynode::internal::code
