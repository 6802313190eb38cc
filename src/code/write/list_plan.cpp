// Edited lists: the items that keep their order keep the text between them too.

#include <algorithm>

#include "code/write/plan.hpp"

namespace rubynode::internal::code {
namespace {

// For each item its seat, if it is among the most items whose seats are still in order.
std::vector<int> seats_kept(const std::vector<int>& wanted) {
  std::vector<std::size_t> ends;
  std::vector<std::size_t> before(wanted.size());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    if (wanted[index] == Object::kNoSeat) continue;
    const auto end = std::partition_point(ends.begin(), ends.end(),
                                          [&](std::size_t other) { return wanted[other] < wanted[index]; });
    before[index] = end == ends.begin() ? index : end[-1];
    end == ends.end() ? ends.push_back(index) : void(*end = index);
  }
  std::vector<int> kept(wanted.size(), Object::kNoSeat);
  for (std::size_t left = ends.size(), index = left > 0 ? ends.back() : 0; left > 0;
       --left, index = before[index])
    kept[index] = wanted[index];
  return kept;
}

bool is_definition(const Object& object) {
  return object.kind == Kind::MethodDef || object.kind == Kind::ClassDef || object.kind == Kind::ModuleDef ||
         object.kind == Kind::SingletonClassDef;
}

}  // namespace

class ListPlanner {
 public:
  ListPlanner(Planner& planner, Plan& plan, const Origin* origin, std::span<const Written> seats, bool commas)
      : planner_(planner), plan_(plan), origin_(origin), seats_(seats), commas_(commas), comma_(comma()) {}

  void add(Objects items) {
    for (const Written& seat : seats_) {
      add_comments(Step::Type::lift, comments_above(*origin_, seat));
      add_comments(Step::Type::lift, comment_beside(*origin_, seat));
    }
    if (!commas_) plan_.push_back({Step::Type::begin_statements});
    std::vector<int> wanted;
    for (const Object* const item : items) wanted.push_back(seat_of(*item));
    const std::vector<int> kept = seats_kept(wanted);
    std::vector<int> upcoming = kept;
    for (std::size_t index = items.size(); index-- > 1;) {
      if (kept[index - 1] == Object::kNoSeat && items[index - 1]->leans_forward)
        upcoming[index - 1] = upcoming[index];
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
      const bool separated = upcoming[index] != Object::kNoSeat && pass_to(upcoming[index], index > 0);
      if (index > 0 && !separated) separate(*items[index - 1], *items[index]);
      add_item(*items[index], wanted[index], kept[index] != Object::kNoSeat);
    }
    pass_to(static_cast<int>(seats_.size()), false);
    if (items.empty()) plan_.push_back({Step::Type::tidy_line});
  }

 private:
  // A block argument is the last of the arguments.
  [[nodiscard]] int seat_of(const Object& item) const {
    if (item.kind != Kind::BlockPass) return item.seat;
    const bool had_one = !seats_.empty() && seats_.back().kind == Kind::BlockPass;
    return had_one ? static_cast<int>(seats_.size()) - 1 : Object::kNoSeat;
  }

  // A new item gets a line of its own if the last one has.
  std::string_view comma() {
    if (!commas_ || seats_.empty() || !origin_->begins_line(seats_.back().range.begin)) return ", ";
    if (seats_.size() == 1 && !seats_.back().leads) return ", ";
    return planner_.keep(",\n" + std::string(origin_->indentation(seats_.back().range.begin)));
  }

  void add_comments(Step::Type type, Range range) {
    if (range.size() > 0 && !origin_->comments_in(range).empty()) plan_.push_back({type, range});
  }

  void separate(const Object& previous, const Object& next) {
    if (commas_) return plan_.push_back({.type = Step::Type::print_as_source, .text = comma_});
    plan_.push_back({.type = Step::Type::next_statement,
                     .text = is_definition(previous) || is_definition(next) ? "\n" : ""});
  }

  // The comments of a seat stay for its new item, unless they went along with the old one.
  void add_item(Object& item, int seat, bool in_order) {
    const Written* const old =
        seat != Object::kNoSeat && item.placed ? &seats_[static_cast<std::size_t>(seat)] : nullptr;
    const bool inherits = old && !planner_.travels(*origin_, *old);
    if (inherits) add_comments(Step::Type::above, comments_above(*origin_, *old));
    if (old) add_comments(Step::Type::rescue, old->range);
    plan_.push_back(
        {.type = in_order && !item.placed ? Step::Type::item : Step::Type::moved_child, .object = &item});
    if (inherits) add_comments(Step::Type::beside, comment_beside(*origin_, *old));
  }

  // The text between a seat and the one before it.
  [[nodiscard]] Range gap_before(std::size_t seat) const {
    return {seats_[seat - 1].range.end, std::max(seats_[seat - 1].range.end, seats_[seat].range.begin)};
  }

  [[nodiscard]] bool has_free_comments(std::size_t seat) const {
    const std::size_t owned = origin_->comments_in(comment_beside(*origin_, seats_[seat - 1])).size() +
                              origin_->comments_in(comments_above(*origin_, seats_[seat])).size();
    return origin_->comments_in(gap_before(seat)).size() > owned;
  }

  // Lines without comments, so that a blank line outlives the statement beside it.
  [[nodiscard]] std::ptrdiff_t height(std::size_t seat) const {
    const std::string_view text = origin_->text(gap_before(seat));
    return std::count(text.begin(), text.end(), '\n') -
           std::ssize(origin_->comments_in(comments_above(*origin_, seats_[seat])));
  }

  // Of those before the seats from `first` up to `end`.
  [[nodiscard]] std::size_t best_gap(std::size_t first, std::size_t end) const {
    std::size_t best = end - 1;
    for (std::size_t gap = first; !commas_ && gap < end; ++gap) {
      if (has_free_comments(gap) || (!has_free_comments(best) && height(gap) > height(best))) best = gap;
    }
    return best;
  }

  // Writes what is worth keeping of the gaps up to that seat. True if that separates two items.
  bool pass_to(int seat, bool needs_separator) {
    const auto target = static_cast<std::size_t>(seat);
    const std::size_t first = std::max<std::size_t>(passed_, 1);
    const std::size_t end = std::min(target + 1, seats_.size());
    const std::size_t chosen = needs_separator && first < end ? best_gap(first, end) : 0;
    for (std::size_t index = passed_; index < end; ++index) {
      if (index > 0 && (index == chosen || (!commas_ && has_free_comments(index)))) {
        if (index != chosen || index > first) plan_.push_back({Step::Type::tidy_line});
        plan_.push_back({Step::Type::copy, gap_before(index)});
        if (!commas_) plan_.push_back({Step::Type::tidy_line});
      } else if (index > 0) {
        add_comments(Step::Type::rescue_below, gap_before(index));
      }
      if (index == target) break;
      const Written& left = seats_[index];
      for (const Range range : {comments_above(*origin_, left), left.range, comment_beside(*origin_, left)})
        add_comments(Step::Type::rescue_below, range);
    }
    passed_ = std::max(passed_, end);
    return chosen != 0;
  }

  Planner& planner_;
  Plan& plan_;
  const Origin* origin_;
  std::span<const Written> seats_;
  bool commas_;
  std::string_view comma_;
  // The seats before this one, and the gaps before those, are dealt with.
  std::size_t passed_ = 0;
};

void Planner::add_list(Plan& plan, const Object& holder, std::span<const Written> seats, Objects items,
                       bool commas) {
  ListPlanner(*this, plan, holder.origin, seats, commas).add(items);
}

Plan Planner::statements(Object& brace) {
  Plan plan;
  add_list(plan, brace, seats_of(brace, field::Brace::body), brace.list(field::Brace::body), false);
  return plan;
}

}  // namespace rubynode::internal::code
