#include "code/write/writer.hpp"

#include <algorithm>
#include <stdexcept>

#include "code/model/edit.hpp"
#include "code/model/equality.hpp"
#include "code/model/roles.hpp"
#include "code/write/page.hpp"
#include "parse/parse_document.hpp"

namespace rubynode::internal::code {
namespace {

// After so many drafts that mend single statements, all is printed anew.
constexpr int kMostLocalDrafts = 8;
constexpr std::size_t kMostDifferences = 1000;

Reprint more_than(Reprint reprint) { return static_cast<Reprint>(static_cast<int>(reprint) + 1); }

bool holds_statements(const Object& object) { return object.is_body() || object.kind == Kind::Program; }

// Chooses what the next draft prints anew.
class Escalation {
 public:
  explicit Escalation(const Snapshot& snapshot) : snapshot_(snapshot), root_(snapshot.root()) {}

  [[nodiscard]] const Reprints& reprints() const { return reprints_; }
  [[nodiscard]] bool is_exhausted() const {
    return reprints_.contains(&root_) && reprints_.at(&root_) == Reprint::everything;
  }
  void reprint_everything() { reprints_[&root_] = Reprint::everything; }

  // A slip shifts the statements after it too, so those without edits count only if there are no others.
  void mend(const std::vector<std::vector<const NODE*>>& differences) {
    std::vector<Object*> culprits;
    for (const std::vector<const NODE*>& path : differences) culprits.push_back(&statement_at(path));
    const auto is_unchanged = [](const Object* one) { return !one->touched && !one->placed; };
    if (std::all_of(culprits.begin(), culprits.end(), is_unchanged)) {
      culprits.resize(1);
    } else {
      std::erase_if(culprits, is_unchanged);
    }
    raised_.clear();
    // Inner ones first: their holders differ only because of them.
    for (Object* const culprit : culprits) {
      if (culprit != &root_) mend(*culprit);
    }
    if (raised_.empty()) mend(root_);
  }

 private:
  Object& statement_of(Object* object) const {
    while (object != &root_ && !holds_statements(*object->parent)) object = object->parent;
    return *object;
  }

  Object& statement_at(const std::vector<const NODE*>& path) const {
    for (auto node = path.rbegin(); node != path.rend(); ++node) {
      if (Object* const object = snapshot_.object_of(*node)) return statement_of(object);
    }
    return root_;
  }

  bool raise(Object& statement, Reprint most) {
    if (raised_.contains(&statement)) return true;
    Reprint& reprint = reprints_[&statement];
    if (reprint >= most) return false;
    reprint = more_than(reprint);
    raised_.insert(&statement);
    touch(statement);
    return true;
  }

  // The edited statements inside it, and if those are reprinted already, itself or what holds it.
  void mend(Object& culprit) {
    bool any = false;
    std::vector<std::pair<Object*, Object*>> pending = {{&culprit, &culprit}};
    for (std::vector<Object*> children; !pending.empty(); children.clear()) {
      const auto [object, statement] = pending.back();
      pending.pop_back();
      if (object->original || object->placed) any = raise(*statement, Reprint::statement) || any;
      object->append_children(children);
      for (Object* const child : children) {
        if (child->touched || child->placed)
          pending.emplace_back(child, holds_statements(*object) ? child : statement);
      }
    }
    for (Object* statement = &culprit;
         !any && !raise(*statement, Reprint::everything) && statement != &root_;)
      statement = &statement_of(statement->parent);
  }

  const Snapshot& snapshot_;
  Object& root_;
  Reprints reprints_;
  std::unordered_set<const Object*> raised_;
};

std::shared_ptr<Document> read_back(const std::string& text, const Snapshot& snapshot) {
  const Document& model = *snapshot.document();
  ParseOptions options = {.file = model.source.file(),
                          .line = model.source.first_line(),
                          .strict = !snapshot.has_extensions(),
                          .encoding = std::string(model.source.encoding().name())};
  for (const Symbol name : model.given_locals) options.locals.emplace_back(name->text);
  return parse_document(text, options);
}

[[noreturn]] void refuse(const Document& printed) {
  if (printed.diagnostics.empty()) {
    std::string message = "Ruby has no text for the edited code";
    if (const Encoding encoding = printed.source.encoding(); encoding != Encoding::kUtf8)
      message.append(" in ").append(encoding.name()).append(", to which names are not transcoded");
    throw std::invalid_argument(message);
  }
  const Problem& problem = printed.diagnostics.problems().front();
  throw std::invalid_argument("the edited code is not valid Ruby: " + problem.message + ", at line " +
                              std::to_string(printed.source.line(problem.range.begin)));
}

Writing unedited(const Object& object) {
  const Origin& origin = *object.origin;
  const Encoding encoding = origin.document()->source.encoding();
  if (object.kind == Kind::Program) return {std::string(origin.text()), encoding};
  Page page(&origin);
  page.copy(origin, object.written.range, {origin.indentation(object.written.range.begin), ""});
  return {page.finish(), encoding};
}

Writing edited(Object& root, LostComments lost) {
  const bool is_whole = root.kind == Kind::Program;
  const Snapshot snapshot(root);
  const Document& model = *snapshot.document();
  Escalation escalation(snapshot);
  std::shared_ptr<Document> first;
  for (int drafts = 1;; ++drafts) {
    Writing writing = {draft(snapshot, escalation.reprints(), lost), model.source.encoding(), drafts};
    // A part such as a Pair cannot be parsed alone.
    if (!holds_statements(root) && !accepts(Role::statement, root)) return writing;
    const std::shared_ptr<Document> printed = read_back(writing.text, snapshot);
    const auto found = differences(model.root, printed->root, kMostDifferences);
    // Out of its context, code may well have a `yield` or a `break` too many.
    if (found.empty() && (printed->diagnostics.empty() || !is_whole)) return writing;
    if (found.empty() && !first) refuse(*printed);
    if (!first) first = printed;
    if (escalation.is_exhausted()) refuse(printed->diagnostics.empty() ? *first : *printed);
    drafts < kMostLocalDrafts && !found.empty() ? escalation.mend(found) : escalation.reprint_everything();
  }
}

}  // namespace

Writing write(Object& object, LostComments lost) {
  Object& root = object.parent == object.visible_parent() ? object : *object.parent;
  const bool is_whole = root.kind == Kind::Program;
  const bool has_own_text = is_whole || (root.has_text() && !root.written.bound && !root.is_body());
  return !root.touched && has_own_text ? unedited(root) : edited(root, lost);
}

}  // namespace rubynode::internal::code
