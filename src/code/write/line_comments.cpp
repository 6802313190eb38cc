#include "code/write/line_comments.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "code/model/comments.hpp"

namespace rubynode::internal::code {

void LineComments::add(const Origin& origin, Range comment, Side side, std::string blanks) {
  comments_.push_back({&origin, comment_text(origin, comment), side, std::move(blanks)});
}

bool LineComments::has_beside() const {
  return std::ranges::count(comments_, Side::beside, &Comment::side) > 0;
}

void LineComments::note_code(Range code) {
  // A bracket from another line is nothing that a directive could be about.
  if (purpose_ != Purpose::rewrite || std::ranges::none_of(home_->text(code), is_word_char)) return;
  last_row_ = last_row_.size() == 0
                  ? code
                  : Range{std::min(last_row_.begin, code.begin), std::max(last_row_.end, code.end)};
  if (!is_continued_) first_row_ = last_row_;
}

void LineComments::note_continuation() {
  is_continued_ = true;
  last_row_ = {0, 0};
}

void LineComments::note_lone_comment(Range comment) {
  if (purpose_ == Purpose::rewrite && is_line_directive(*home_, comment)) waiting_.push_back(comment);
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
    if (purpose_ == Purpose::lower || comment.origin != home_) continue;
    if (!home_->begins_line(comment.range.begin)) {
      const bool is_in_place =
          has_code && comment.side == Side::beside && covers_own_code(comment.range, last_row_);
      if (!is_in_place && is_line_directive(*home_, comment.range)) stray_.push_back(comment.range);
    } else if (comment.side == Side::above) {
      note_lone_comment(comment.range);
    }
  }
  if (has_code) check_waiting_directives();
  for (const Comment& comment : comments_) {
    if (comment.origin == home_ && comment.side == Side::below && home_->begins_line(comment.range.begin))
      note_lone_comment(comment.range);
  }
  comments_.clear();
  first_row_ = last_row_ = {0, 0};
  is_continued_ = false;
  return parts;
}

void LineComments::check_waiting_directives() {
  for (const Range directive : waiting_) {
    if (!covers_own_code(directive, first_row_)) stray_.push_back(directive);
  }
  waiting_.clear();
}

bool LineComments::covers_own_code(Range directive, Range code) const {
  return code.size() == 0 || code_covered_by(*home_, directive).contains(code);
}

}  // namespace rubynode::internal::code
