// An object's own text, with cuts where it has changed.

#include <algorithm>

#include "base/ascii.hpp"
#include "code/write/plan.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal::code {
namespace {

std::uint32_t size_of(std::string_view text) { return static_cast<std::uint32_t>(text.size()); }
bool is_word(std::string_view name) { return !name.empty() && is_word_start(name.front()); }

}  // namespace

class Patcher {
 public:
  Patcher(Planner& planner, Object& object)
      : planner_(planner),
        object_(object),
        origin_(*object.origin),
        range_(object.written.range),
        old_name_(object.original ? object.original->name : object.name_text()) {}

  std::optional<Plan> make() {
    if (!keeps_its_form() || !cut_dot() || !cut_name()) return std::nullopt;
    for (int slot = 0; slot < kSlots; ++slot) {
      const FieldSchema* const field = field_at(object_.kind, slot);
      if (!field) continue;
      if (!(field->shape == FieldSchema::Shape::list ? cut_list(slot, field->role) : cut_child(slot)))
        return std::nullopt;
    }
    return assemble();
  }

 private:
  struct Cut {
    Range range;
    Plan plan;
  };

  [[nodiscard]] bool is_named_call() const { return object_.is(Kind::Call) && is_word(old_name_); }

  [[nodiscard]] bool keeps_its_form() const {
    if (object_.kind == Kind::Interpolation && object_.has(Mark::bare)) return false;
    if (!object_.original) return true;
    // `^a` may need parentheses now, and `def a = b` cannot be a setter.
    if (object_.kind == Kind::Pin ||
        (object_.has(Mark::endless) && !is_endless(*planner_.snapshot_.node_of(object_))))
      return false;
    return (object_.flags == object_.original->flags || is_named_call()) && !object_.is(Kind::Literal) &&
           !object_.is(Kind::Interpolated);
  }

  Plan& cut(Range range) {
    Plan& plan = cuts_.emplace_back(Cut{range, {}}).plan;
    if (!origin_.comments_in(range).empty()) plan.push_back({Step::Type::rescue, range});
    return plan;
  }
  Plan& insert_at(std::uint32_t offset) { return cut({offset, offset}); }
  static void print(Plan& plan, std::string_view text) {
    plan.push_back({.type = Step::Type::print, .text = text});
  }
  static void move_in(Plan& plan, Object& child) {
    plan.push_back({.type = Step::Type::moved_child, .object = &child});
  }

  // A setter's `=` stands apart from its name.
  [[nodiscard]] std::string_view spelled(std::string_view name) const {
    return name.substr(0, name.size() - (object_.kind == Kind::Replacement ? 1 : 0));
  }

  [[nodiscard]] std::optional<Range> name_range() const {
    const std::string_view name = spelled(old_name_);
    std::uint32_t begin = range_.begin;
    if (object_.is(Kind::Call) || object_.kind == Kind::MethodDef) {
      if (object_.kind == Kind::MethodDef) begin = origin_.next_token(begin + size_of("def"));
      for (const Written& receiver : seats_of(object_, field::Call::receiver)) {
        begin = origin_.next_token(receiver.range.end, ")");
        for (const std::string_view dot : {".", "&.", "::"}) {
          if (origin_.has_at(begin, dot)) return named(origin_.next_token(begin + size_of(dot)), name);
        }
        return std::nullopt;
      }
    } else if (object_.kind == Kind::Constant) {
      begin = range_.end - size_of(name);
    } else if (object_.kind == Kind::Parameter) {
      begin = origin_.next_token(begin, "*&");
    } else if (object_.kind != Kind::Variable) {
      return std::nullopt;
    }
    return named(begin, name);
  }

  [[nodiscard]] std::optional<Range> named(std::uint32_t begin, std::string_view name) const {
    if (name.empty() || !origin_.has_at(begin, name)) return std::nullopt;
    return Range{begin, begin + size_of(name)};
  }

  // A call's only flag is `is_safe`.
  bool cut_dot() {
    if (!object_.original || object_.flags == object_.original->flags) return true;
    const std::vector<Written> receivers = seats_of(object_, field::Call::receiver);
    if (receivers.empty() || !object_.child(field::Call::receiver)) return false;
    const bool is_safe = object_.flag(field::Call::is_safe);
    const std::optional<Range> dot =
        named(origin_.next_token(receivers[0].range.end, ")"), is_safe ? "." : "&.");
    if (dot) print(cut(*dot), is_safe ? "&." : ".");
    return dot.has_value();
  }

  bool cut_name() {
    const std::string_view name = object_.name_text();
    // A local may have taken the name of a call.
    const NODE* const node = planner_.snapshot_.node_of(object_);
    const bool gains_parentheses =
        is(node, NODE_FCALL) && node->u3.empty() && node->has(Mark::parens) && !object_.has(Mark::parens);
    if (name == old_name_ && !gains_parentheses) return true;
    const std::optional<Range> range = name_range();
    if (!range || name.empty() || (object_.is(Kind::Call) && !(is_word(name) && is_word(old_name_))))
      return false;
    Plan& plan = cut(*range);
    print(plan, spelled(name));
    if (gains_parentheses) print(plan, "()");
    return true;
  }

  // Whether a changed child can be written in that seat, whatever stands around it.
  [[nodiscard]] bool fits_seat(Object& child, const Written& seat) const {
    if (seat.range.size() == 0 || !planner_.stands_alone(child)) return false;
    if (seat.lone && child.list(field::Brace::body).size() != 1) return false;
    if (child.is_body() && !origin_.begins_line(seat.range.begin) && !seat.bound && !seat.lone &&
        gained_lines(child))
      return false;
    if (seat.kind == Kind::Brace && seat.bound) return !child.placed && !child.original;
    return !seat.bound || seat.kind == Kind::Begin || (!child.placed && !planner_.place_of(child));
  }

  bool cut_seat(Object& child, const Written& seat) {
    if (!planner_.is_changed(child)) return true;
    if (!fits_seat(child, seat)) return false;
    if (!child.placed) {
      cuts_.push_back({seat.range, {{.type = Step::Type::child, .object = &child}}});
      return true;
    }
    Plan& plan = cut(seat.range);
    for (const Range comments : {comments_above(origin_, seat), comment_beside(origin_, seat)}) {
      plan.push_back({Step::Type::lift, comments});
      plan.push_back({Step::Type::rescue, comments});
    }
    move_in(plan, child);
    return true;
  }

  bool cut_child(int slot) {
    const std::vector<Written> seats = seats_of(object_, slot);
    const Written* seat = seats.empty() ? nullptr : &seats.front();
    Object* child = object_.child(slot);
    if (field_at(object_.kind, slot)->role == Role::block) {
      if (seat && seat->kind == Kind::BlockPass) seat = nullptr;
      if (child && child->kind == Kind::BlockPass) child = nullptr;
      if (!seat != !child) return cut_block(child, seat);
    }
    if (!seat == !child) return !child || cut_seat(*child, *seat);
    const bool is_receiver =
        (is_named_call() || object_.kind == Kind::MethodDef) && slot == field::Call::receiver;
    const std::optional<Range> name = is_receiver ? name_range() : std::nullopt;
    if (!name) return false;
    Plan& plan = cut({seat ? seat->range.begin : name->begin, name->begin});
    if (child) {
      move_in(plan, *child);
      print(plan, object_.kind != Kind::MethodDef && object_.flag(field::Call::is_safe) ? "&." : ".");
    }
    return true;
  }

  bool cut_block(Object* block, const Written* seat) {
    if (object_.kind != Kind::Super && !is_named_call()) return false;
    if (seat) {
      const std::size_t last = origin_.text({range_.begin, seat->range.begin}).find_last_not_of(" \t");
      cut({range_.begin + static_cast<std::uint32_t>(last + 1), seat->range.end});
      return true;
    }
    // Braces would go to the last argument of a command.
    if (!planner_.stands_alone(*block) ||
        (object_.command && !planner_.snapshot_.node_of(*block)->has(Mark::keyword)))
      return false;
    Plan& plan = insert_at(range_.end);
    print(plan, " ");
    move_in(plan, *block);
    return true;
  }

  bool cut_list(int slot, Role role) {
    std::vector<Written> seats = seats_of(object_, slot);
    std::vector<Object*> items;
    for (Object* const item : object_.list(slot)) {
      if (!item->is_vacant()) items.push_back(item);
    }
    if (object_.is(Kind::Application)) add_block_pass(seats, items);
    bool unedited = seats.size() == items.size();
    for (std::size_t index = 0; unedited && index < items.size(); ++index) {
      const Object& item = *items[index];
      unedited = !item.placed && (item.kind == Kind::BlockPass || item.seat == static_cast<int>(index));
    }
    if (!unedited && !has_fixed_arity()) return cut_edited_list(seats, items, role);
    if (seats.size() != items.size()) return false;
    for (std::size_t index = 0; index < items.size(); ++index) {
      const bool reordered =
          !items[index]->placed && items[index]->seat != static_cast<int>(index) && !unedited;
      if (reordered || !cut_seat(*items[index], seats[index])) return false;
    }
    return true;
  }

  void add_block_pass(std::vector<Written>& seats, std::vector<Object*>& items) const {
    for (const Written& seat : seats_of(object_, field::Call::block)) {
      if (seat.kind == Kind::BlockPass) seats.push_back(seat);
    }
    Object* const block = object_.child(field::Call::block);
    if (block && block->kind == Kind::BlockPass) items.push_back(block);
  }

  // An operator or a setter, whose operands are no list in the text.
  [[nodiscard]] bool has_fixed_arity() const {
    if (object_.kind == Kind::Replacement) return true;
    return object_.is(Kind::Call) && !is_word(old_name_) && old_name_ != "[]" && !object_.has(Mark::dotted);
  }

  bool cut_edited_list(std::span<const Written> seats, Objects items, Role role) {
    const bool commas =
        role != Role::statement && role != Role::when && role != Role::in && role != Role::rescue;
    const auto is_bound = [commas](const Written& seat) { return seat.bound && commas; };
    const auto is_awkward = [this](const Object* item) {
      return !planner_.stands_alone(*item) ||
             (item->kind == Kind::Parameter && item->flags == static_cast<int>(ParameterKind::block_local));
    };
    if (std::any_of(seats.begin(), seats.end(), is_bound) ||
        std::any_of(items.begin(), items.end(), is_awkward))
      return false;
    if (seats.empty())
      return object_.kind == Kind::Program ? cut_end_of_program(items) : cut_first_items(items);
    const Range range = {seats.front().range.begin, seats.back().range.end};
    if (items.empty() && commas) return cut_last_items(range);
    planner_.add_list(cuts_.emplace_back(Cut{range, {}}).plan, object_, seats, items, commas);
    return true;
  }

  bool cut_end_of_program(Objects items) {
    const std::optional<Range>& data = origin_.document()->data;
    const std::uint32_t end = data ? origin_.previous("__END__", data->begin) : range_.end;
    Plan& plan = insert_at(end);
    if (!origin_.begins_line(end)) print(plan, "\n");
    planner_.add_list(plan, object_, {}, items, false);
    print(plan, "\n");
    return true;
  }

  [[nodiscard]] std::optional<Range> name_before_list() const {
    return is_named_call() || object_.kind == Kind::MethodDef ? name_range() : std::nullopt;
  }

  bool cut_first_items(Objects items) {
    const std::optional<Range> name = name_before_list();
    if (!name) return false;
    const bool has_parentheses = object_.has(Mark::parens);
    Plan& plan = insert_at(has_parentheses ? origin_.next_token(name->end) + 1 : name->end);
    if (!has_parentheses) print(plan, "(");
    planner_.add_list(plan, object_, {}, items, true);
    if (!has_parentheses) print(plan, ")");
    return true;
  }

  bool cut_last_items(Range items) {
    const std::optional<Range> name = name_before_list();
    if (name)
      cut({name->end, object_.has(Mark::parens) ? origin_.next_token(items.end, ",") + 1 : items.end});
    return name.has_value();
  }

  std::optional<Plan> assemble() {
    std::stable_sort(cuts_.begin(), cuts_.end(), [](const Cut& a, const Cut& b) {
      return std::pair(a.range.begin, a.range.end) < std::pair(b.range.begin, b.range.end);
    });
    Plan plan;
    Range rest = range_;
    const Heredoc* const heredoc = object_.is(Kind::Interpolated) ? origin_.heredoc_at(range_) : nullptr;
    if (heredoc) {
      plan = {{.type = Step::Type::print_verbatim, .text = origin_.text(range_)}, {Step::Type::open_heredoc}};
      rest = {heredoc->body.begin, heredoc->terminator.end};
    }
    for (const Cut& one : cuts_) {
      if (!rest.contains(one.range)) return std::nullopt;
      plan.push_back({Step::Type::copy, {rest.begin, one.range.begin}});
      plan.insert(plan.end(), one.plan.begin(), one.plan.end());
      rest.begin = one.range.end;
    }
    plan.push_back({Step::Type::copy, rest});
    if (heredoc) plan.push_back({Step::Type::close_heredoc});
    return plan;
  }

  Planner& planner_;
  Object& object_;
  const Origin& origin_;
  const Range range_;
  const std::string_view old_name_;
  std::vector<Cut> cuts_;
};

std::optional<Plan> Planner::patch(Object& object) {
  if (!object.has_text() && !(object.origin && object.kind == Kind::Program)) return std::nullopt;
  if (object.written.bound && !object.is_body() &&
      (object.placed || place_of(object) || &object == &snapshot_.root()))
    return std::nullopt;
  if (!object.is_body() && object.kind != Kind::Program) {
    const Reprint reprint = reprint_of(object);
    if (reprint >= Reprint::statement || (reprint == Reprint::holders && object.original))
      return std::nullopt;
  }
  return Patcher(*this, object).make();
}

}  // namespace rubynode::internal::code
