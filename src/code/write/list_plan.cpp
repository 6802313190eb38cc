// Edited lists: the items that keep their order keep the text between them too.

#include <algorithm>
#include <utility>

#include "code/model/scoping.hpp"
#include "code/write/planner.hpp"

namespace rubynode::internal::code {
namespace {

// For each item its original index, if it is among the most items whose indexes are still in order.
std::vector<int> indexes_in_order(const std::vector<int>& wanted) {
  std::vector<std::size_t> ends;
  std::vector<std::size_t> before(wanted.size());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    if (wanted[index] == Object::kNoIndex) continue;
    const auto end = std::partition_point(ends.begin(), ends.end(),
                                          [&](std::size_t other) { return wanted[other] < wanted[index]; });
    before[index] = end == ends.begin() ? index : end[-1];
    end == ends.end() ? ends.push_back(index) : void(*end = index);
  }
  std::vector<int> kept(wanted.size(), Object::kNoIndex);
  for (std::size_t left = ends.size(), index = left > 0 ? ends.back() : 0; left > 0;
       --left, index = before[index])
    kept[index] = wanted[index];
  return kept;
}

bool is_definition(const Object& object) { return object.kind == Kind::MethodDef || is_class(object); }

// In the text that both came from, with nothing but blanks and comments between them.
bool were_neighbours(const Object& previous, const Object& next) {
  if (!previous.has_text() || !next.has_text() || previous.origin != next.origin) return false;
  const Origin& origin = *next.origin;
  const SourceToken* const token = origin.tokens().after(previous.written.range.end);
  return token && token->range.begin == next.written.range.begin && origin.begins_line(token->range.begin);
}

bool has_blank_line_between(const Object& previous, const Object& next) {
  const Origin& origin = *next.origin;
  const std::uint32_t end = origin.with_heredocs(previous.written.range).end;
  for (std::uint32_t line = origin.line_start(next.written.range.begin); line > end;
       line = origin.line_start(line - 1)) {
    if (origin.begins_line(line - 1 - (origin.text({0, line}).ends_with("\r\n") ? 1 : 0))) return true;
  }
  return false;
}

}  // namespace

class ListPlanner {
 public:
  ListPlanner(Planner& planner, Plan& plan, const Object& holder, std::span<const Written> originals,
              Planner::Separators separators)
      : planner_(planner),
        plan_(plan),
        origin_(holder.origin),
        keeps_comments_(planner.keeps_comments(holder)),
        originals_(originals),
        commas_(separators != Planner::Separators::statements),
        has_brackets_(separators == Planner::Separators::commas_in_brackets),
        comma_(comma()) {}

  void add(Objects items) {
    for (const Written& original : originals_) {
      add_comments(Type::detach_comments, comments_above(*origin_, original));
      add_comments(Type::detach_comments, comments_after(*origin_, original));
    }
    const Type opening = !commas_            ? Type::begin_statements
                         : has_line_breaks() ? Type::open_list_of_lines
                                             : Type::open_list;
    plan_.push_back({.type = opening, .has_brackets = has_brackets_});
    std::vector<int> wanted;
    for (const Object* const item : items) wanted.push_back(original_index_of(*item));
    const std::vector<int> kept = indexes_in_order(wanted);
    std::vector<int> upcoming = kept;
    for (std::size_t index = items.size(); index-- > 1;) {
      if (kept[index - 1] == Object::kNoIndex && items[index - 1]->leans_forward)
        upcoming[index - 1] = upcoming[index];
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
      const bool separated = upcoming[index] != Object::kNoIndex && pass_to(upcoming[index], index > 0);
      if (index > 0 && !separated) separate(*items[index - 1], *items[index]);
      if (index > 0 && commas_) plan_.push_back({Type::between_items});
      const bool is_last_of_group = index + 1 == items.size() || wanted[index + 1] != Object::kNoIndex;
      add_item(*items[index], wanted[index], kept[index] != Object::kNoIndex, is_last_of_group);
    }
    pass_to(static_cast<int>(originals_.size()), false);
    if (commas_) plan_.push_back({Type::close_list});
    if (items.empty()) plan_.push_back({Type::tidy_line});
  }

 private:
  // A block argument is the last of the arguments.
  [[nodiscard]] int original_index_of(const Object& item) const {
    if (item.kind != Kind::BlockPass) return item.original_index;
    const bool had_one = !originals_.empty() && originals_.back().kind == Kind::BlockPass;
    return had_one ? static_cast<int>(originals_.size()) - 1 : Object::kNoIndex;
  }

  [[nodiscard]] bool has_line_breaks() const {
    return std::ranges::any_of(
        originals_, [this](const Written& original) { return origin_->begins_line(original.range.begin); });
  }

  // A new item gets a line of its own if the last one has.
  std::string_view comma() {
    if (!commas_ || originals_.empty() || !origin_->begins_line(originals_.back().range.begin)) return ", ";
    if (originals_.size() == 1 && !originals_.back().owns_above) return ", ";
    return planner_.keep(",\n" + std::string(origin_->indentation(originals_.back().range.begin)));
  }

  void add_comments(Type type, Range range) {
    if (range.size() > 0 && !origin_->comments_in(range).empty()) plan_.push_back({type, range});
  }

  void separate(const Object& previous, const Object& next) {
    if (commas_) return plan_.push_back({.type = Type::print_as_source, .text = comma_});
    const bool is_apart = were_neighbours(previous, next) ? has_blank_line_between(previous, next)
                                                          : is_definition(previous) || is_definition(next);
    plan_.push_back({.type = Type::next_statement, .text = is_apart ? "\n" : ""});
  }

  // The comments of an original item stay for what replaces it, unless they went along with it.
  void add_item(Object& item, int position, bool in_order, bool is_last_of_group) {
    const Written* const old = position != Object::kNoIndex && item.placed
                                   ? &originals_[static_cast<std::size_t>(position)]
                                   : nullptr;
    const bool inherits = old && !planner_.travellers_.contains({origin_, old->range.begin, old->range.end});
    if (inherits) add_comments(Type::comments_above, comments_above(*origin_, *old));
    if (old && keeps_comments_) add_comments(Type::keep_comments, old->range);
    // The replacement may have several lines. Then the comment is for the one with the old code.
    const Range after = inherits ? comments_after(*origin_, *old) : Range{0, 0};
    const bool follows_code = !commas_ && after.size() > 0 &&
                              origin_->line_start(after.end - 1) <= old->range.begin &&
                              planner_.purpose_ == Purpose::rewrite;
    if (follows_code)
      plan_.push_back(
          {.type = Type::keep_comments, .range = {old->range.begin, after.end}, .object = item.parent});
    plan_.push_back({.type = in_order && !item.placed ? Type::item : Type::moved_child, .object = &item});
    // That of an `end` comes below all the statements that have taken the place of its construct.
    const bool waits = !commas_ && !is_last_of_group && planner_.purpose_ == Purpose::rewrite;
    if (!follows_code && !waits) add_comments(Type::comments_after, after);
    if (!follows_code && waits && after.size() > 0) waiting_ = after;
    if (is_last_of_group) add_comments(Type::comments_below, std::exchange(waiting_, {0, 0}));
  }

  // The text between an original item and the one before it.
  [[nodiscard]] Range gap_before(std::size_t position) const {
    return {originals_[position - 1].range.end,
            std::max(originals_[position - 1].range.end, originals_[position].range.begin)};
  }

  // A template's tags count too, since they must stay.
  [[nodiscard]] bool has_free_comments(std::size_t position) const {
    const Range gap = gap_before(position);
    const Document& document = *origin_->document();
    if (document.is_erb() && (document.is_markup(gap.begin) || origin_->text(gap).find("%>") < gap.size()))
      return true;
    const std::size_t owned =
        origin_->comments_in(comments_after(*origin_, originals_[position - 1])).size() +
        origin_->comments_in(comments_above(*origin_, originals_[position])).size();
    return origin_->comments_in(gap_before(position)).size() > owned;
  }

  // Lines without comments, so that a blank line outlives the statement beside it.
  [[nodiscard]] std::ptrdiff_t height(std::size_t position) const {
    const std::string_view text = origin_->text(gap_before(position));
    return std::count(text.begin(), text.end(), '\n') -
           std::ssize(origin_->comments_in(comments_above(*origin_, originals_[position])));
  }

  // Of those before the originals from `first` up to `end`.
  [[nodiscard]] std::size_t best_gap(std::size_t first, std::size_t end) const {
    std::size_t best = end - 1;
    for (std::size_t gap = first; !commas_ && gap < end; ++gap) {
      if (has_free_comments(gap) || (!has_free_comments(best) && height(gap) > height(best))) best = gap;
    }
    return best;
  }

  // Writes what is worth keeping of the gaps up to that original item. True if that separates two items.
  bool pass_to(int position, bool needs_separator) {
    const auto target = static_cast<std::size_t>(position);
    const std::size_t first = std::max<std::size_t>(passed_, 1);
    const std::size_t end = std::min(target + 1, originals_.size());
    const std::size_t chosen = needs_separator && first < end ? best_gap(first, end) : 0;
    for (std::size_t index = passed_; index < end; ++index) {
      if (index > 0 && (index == chosen || (!commas_ && has_free_comments(index)))) {
        if (index != chosen || index > first) plan_.push_back({Type::tidy_line});
        plan_.push_back({Type::copy, gap_before(index)});
        if (!commas_) plan_.push_back({Type::tidy_line});
      } else if (index > 0 && (commas_ || keeps_comments_)) {
        add_comments(Type::keep_comments_below, gap_before(index));
      }
      if (index == target || !keeps_comments_) continue;
      const Written& left = originals_[index];
      for (const Range range : {comments_above(*origin_, left), left.range, comments_after(*origin_, left)})
        add_comments(Type::keep_comments_below, range);
    }
    passed_ = std::max(passed_, end);
    return chosen != 0;
  }

  Planner& planner_;
  Plan& plan_;
  const Origin* origin_;
  bool keeps_comments_;
  std::span<const Written> originals_;
  bool commas_;
  bool has_brackets_;
  std::string_view comma_;
  // The originals before this one, and the gaps before those, are dealt with.
  std::size_t passed_ = 0;
  Range waiting_ = {0, 0};
};

void Planner::add_list(Plan& plan, const Object& holder, std::span<const Written> originals, Objects items,
                       Separators separators) {
  ListPlanner(*this, plan, holder, originals, separators).add(items);
}

Plan Planner::statements(Object& brace) {
  Plan plan;
  add_list(plan, brace, originals_of(brace, field::Brace::body), brace.list(field::Brace::body),
           Separators::statements);
  return plan;
}

}  // namespace rubynode::internal::code
