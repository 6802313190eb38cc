#include "code/write/writer.hpp"

#include "code/model/roles.hpp"
#include "code/write/escalation.hpp"
#include "code/write/output_buffer.hpp"
#include "code/write/read_back.hpp"

namespace rubynode::internal::code {
namespace {

Writing unedited(const Object& object) {
  const Origin& origin = *object.origin;
  const Encoding encoding = origin.document()->source.encoding();
  if (object.kind == Kind::Program) return {std::string(origin.text()), encoding};
  OutputBuffer buffer(&origin, Purpose::edit);
  buffer.copy(origin, object.written.range, {origin.indentation(object.written.range.begin), ""});
  return {buffer.finish(), encoding};
}

}  // namespace

Writing write(Object& object, Purpose purpose) {
  Object& root = object.parent == object.visible_parent() ? object : *object.parent;
  const bool has_own_text =
      root.kind == Kind::Program || (root.has_text() && !root.written.needs_context && !root.is_body());
  if (!root.touched && has_own_text) return unedited(root);
  const Snapshot snapshot(root);
  return write({snapshot, places_of(*snapshot.document()), purpose});
}

Writing write(const Subject& subject) {
  Object& root = subject.snapshot.root();
  // A part such as a Pair cannot be parsed alone.
  const bool can_be_parsed = root.is(Kind::Brace) || accepts(Role::statement, root);
  Escalation escalation(subject);
  for (int drafts = 1;; ++drafts) {
    Draft draft = make_draft(subject, escalation.reprints());
    if (can_be_parsed) {
      const ReadBack reading(subject, draft);
      if (!reading.misread().empty() && escalation.escalate(reading.misread())) continue;
      std::vector<Obstacle> obstacles =
          reading.misread().empty() ? reading.obstacles() : std::vector<Obstacle>();
      for (const Object* const culprit : reading.misread().empty() ? Objects() : escalation.culprits())
        obstacles.push_back({reading.complaint(), culprit});
      if (!obstacles.empty()) throw Unwritable(std::move(obstacles));
    }
    return {std::move(draft.text), subject.snapshot.document()->source.encoding(), drafts};
  }
}

}  // namespace rubynode::internal::code
