#include "code/write/draft.hpp"

#include <set>
#include <utility>

#include "code/write/page.hpp"

namespace rubynode::internal::code {
namespace {

// A statement, or the head of a construct that has a body.
bool can_end_line(const Object& object) {
  const Object* const holder = object.parent;
  if (!holder || object.is_body() || object.kind == Kind::Alias || object.kind == Kind::Undef) return false;
  if (holder->kind == Kind::Parameter)
    return object.slot == field::Parameter::default_ && can_end_line(*holder);
  if (holder->is(Kind::Function)) return holder->kind == Kind::MethodDef && !holder->has(Mark::parens);
  for (const FieldSchema& field : schema_of(holder->kind).fields()) {
    if (field.role == Role::body || field.role == Role::statement) return true;
  }
  return false;
}

class Draft {
 public:
  Draft(const Snapshot& snapshot, const Reprints& reprints, LostComments lost)
      : planner_(snapshot, reprints), page_(snapshot.root().origin) {
    line_up(snapshot.root());
    if (has_rescues_) note_written_comments(lost);
  }

  std::string write() {
    frames_.emplace_back();
    for (const Entry& entry : entries_) run(entry);
    return page_.finish();
  }

 private:
  // A copy of some code has the same comments as the code itself, but may lose or lift others. So they are
  // told apart by the nearest object around them that was put there.
  struct Entry {
    Step step;
    const Origin* origin;
    const Object* region;
  };

  struct Frame {
    Shift shift;
    // Of the line on which the object begins, or its statements.
    std::string indentation;
    bool one_a_line = false;
  };

  using Comment = std::pair<const void*, std::uint32_t>;

  static std::span<const Range> comments_of(const Entry& entry) {
    return entry.origin ? entry.origin->comments_in(entry.step.range) : std::span<const Range>();
  }

  // Replaces each step that names a child with that child's own steps.
  void line_up(Object& root) {
    using Type = Step::Type;
    for (std::vector<Entry> pending = {{{.type = Type::moved_child, .object = &root}, nullptr, &root}};
         !pending.empty();) {
      const Entry entry = pending.back();
      pending.pop_back();
      const Type type = entry.step.type;
      if (type == Type::lift) {
        for (const Range comment : comments_of(entry)) lifted_.emplace(entry.region, comment.begin);
      } else if (type != Type::child && type != Type::moved_child && type != Type::item) {
        has_rescues_ = has_rescues_ ||
                       ((type == Type::rescue || type == Type::rescue_below) && !comments_of(entry).empty());
        entries_.push_back(entry);
      } else {
        open_child(entry, entry.step.object != &root, pending);
      }
    }
  }

  void open_child(const Entry& entry, bool has_holder, std::vector<Entry>& pending) {
    using Type = Step::Type;
    Object& object = *entry.step.object;
    const auto own = [&](Step step) {
      return Entry{step, object.origin, object.placed ? &object : entry.region};
    };
    const bool stays = entry.step.type == Type::child;
    const bool moved = entry.step.type == Type::moved_child;
    if (!stays && has_holder && object.origin) {
      entries_.push_back(own({Type::above, comments_above(*object.origin, object.written)}));
      pending.push_back(own({Type::beside, comment_beside(*object.origin, object.written)}));
    }
    entries_.push_back(own({.type = moved ? Type::enter_moved : Type::enter, .object = &object}));
    pending.push_back(own({.type = stays ? Type::leave : Type::leave_new, .object = &object}));
    const Plan plan = planner_.plan(object, moved);
    for (auto step = plan.rbegin(); step != plan.rend(); ++step) pending.push_back(own(*step));
  }

  [[nodiscard]] bool is_lifted(const Entry& entry, Range comment) const {
    return lifted_.contains({entry.region, comment.begin});
  }

  void note_written_comments(LostComments lost) {
    const auto note = [this](const Origin& origin, Range range) {
      for (const Range comment : origin.comments_in(range)) written_.emplace(&origin, comment.begin);
    };
    for (const Entry& entry : entries_) {
      const Step::Type type = entry.step.type;
      if (type == Step::Type::above || type == Step::Type::beside || type == Step::Type::below)
        note(*entry.origin, entry.step.range);
      if (type != Step::Type::copy) continue;
      for (const Range comment : comments_of(entry)) {
        if (!is_lifted(entry, comment)) written_.emplace(entry.origin, comment.begin);
      }
      for (const Heredoc& heredoc : entry.origin->heredocs_opened_in(entry.step.range))
        note(*entry.origin, heredoc.body);
    }
    if (lost == LostComments::kept) return;
    for (const auto& [origin, range] : planner_.gone()) note(*origin, range);
  }

  // From the blanks before it to the end of its line.
  static Range with_blanks(const Origin& origin, Range comment) {
    comment.begin =
        static_cast<std::uint32_t>(origin.text().substr(0, comment.begin).find_last_not_of(" \t") + 1);
    if (comment.begin < origin.document()->source.start()) comment.begin = origin.document()->source.start();
    if (origin.text(comment).ends_with('\r')) --comment.end;
    return comment;
  }

  void copy(const Entry& entry) {
    const Origin& origin = *entry.origin;
    Range rest = entry.step.range;
    ends_anew_ = ends_anew_ && rest.size() == 0;
    for (const Range comment : lifted_.empty() ? std::span<const Range>() : comments_of(entry)) {
      if (!is_lifted(entry, comment)) continue;
      const Range left_out = with_blanks(origin, comment);
      page_.copy(origin, {rest.begin, std::max(rest.begin, left_out.begin)}, frames_.back().shift);
      const std::size_t line_end = origin.text().find('\n', left_out.end);
      const bool whole_line = origin.begins_line(comment.begin) && line_end < rest.end;
      rest.begin = whole_line ? static_cast<std::uint32_t>(line_end + 1) : std::min(left_out.end, rest.end);
    }
    page_.copy(origin, rest, frames_.back().shift);
  }

  // They move as the line below them does.
  void write_above(const Origin& origin, std::span<const Range> comments) {
    if (comments.empty()) return;
    const Shift shift = {origin.indentation(origin.next_token(comments.back().end)), page_.indentation()};
    for (const Range comment : comments)
      page_.comment_above(origin.text(with_blanks(origin, comment)), shift);
  }

  // A clause and its last statement both ask for theirs.
  void write_beside(const Entry& entry) {
    for (const Range comment : comments_of(entry)) {
      if (written_beside_.emplace(entry.region, comment.begin).second)
        page_.comment_beside(entry.origin->text(with_blanks(*entry.origin, comment)));
    }
  }

  void rescue(const Entry& entry) {
    for (const Range comment : comments_of(entry)) {
      const Origin& origin = *entry.origin;
      if (!written_.emplace(&origin, comment.begin).second) continue;
      const bool below = entry.step.type == Step::Type::rescue_below;
      if (below && !page_.at_line_start()) {
        page_.comment_below(origin.text(comment));
      } else if (!below && origin.line_start(comment.begin) <= entry.step.range.begin &&
                 !origin.begins_line(comment.begin)) {
        page_.comment_beside(origin.text(with_blanks(origin, comment)));
      } else {
        page_.comment_above(origin.text(comment), {"", page_.indentation()});
      }
    }
  }

  void enter(const Object& object, bool moved) {
    Frame frame = {frames_.back().shift, page_.indentation()};
    if (moved && object.kind != Kind::Program)
      frame.shift = {object.has_text() ? object.origin->indentation(object.written.range.begin) : "",
                     frame.indentation};
    frames_.push_back(std::move(frame));
  }

  void run(const Entry& entry) {
    const Step& step = entry.step;
    Frame& frame = frames_.back();
    switch (step.type) {
      case Step::Type::copy: return copy(entry);
      case Step::Type::print: return page_.print(step.text, {"", frame.indentation});
      case Step::Type::print_as_source: return page_.print(step.text, frame.shift);
      case Step::Type::print_verbatim: return page_.print_verbatim(step.text);
      case Step::Type::begin_statements:
        frame.indentation = page_.indentation();
        frame.one_a_line = page_.at_line_start();
        return;
      case Step::Type::next_statement:
        return page_.print(frame.one_a_line ? std::string(step.text) + '\n' : "; ", {"", frame.indentation});
      case Step::Type::tidy_line: return page_.tidy_line();
      case Step::Type::open_heredoc: frame.shift = {}; return page_.open_heredoc();
      case Step::Type::close_heredoc: return page_.close_heredoc();
      case Step::Type::above: return write_above(*entry.origin, comments_of(entry));
      case Step::Type::beside: return write_beside(entry);
      case Step::Type::below:
        for (const Range comment : comments_of(entry)) page_.comment_below(entry.origin->text(comment));
        return;
      case Step::Type::rescue:
      case Step::Type::rescue_below: return rescue(entry);
      case Step::Type::enter:
      case Step::Type::enter_moved: return enter(*step.object, step.type == Step::Type::enter_moved);
      case Step::Type::leave_new: ends_anew_ = true; [[fallthrough]];
      case Step::Type::leave:
        if (ends_anew_ && can_end_line(*step.object)) page_.end_statement();
        return frames_.pop_back();
      default: return;
    }
  }

  Planner planner_;
  Page page_;
  std::vector<Entry> entries_;
  std::vector<Frame> frames_;
  // By region.
  std::set<Comment> lifted_;
  std::set<Comment> written_beside_;
  // By origin.
  std::set<Comment> written_;
  bool has_rescues_ = false;
  // What follows the last text is not what followed it in its source.
  bool ends_anew_ = false;
};

}  // namespace

std::string draft(const Snapshot& snapshot, const Reprints& reprints, LostComments lost) {
  return Draft(snapshot, reprints, lost).write();
}

}  // namespace rubynode::internal::code
