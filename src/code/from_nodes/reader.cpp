#include "code/from_nodes/reader.hpp"

#include <stdexcept>
#include <utility>

#include "code/from_nodes/node_reader.hpp"
#include "unparse/forms.hpp"

namespace rubynode::internal::code {
namespace {

// Of the items that begin or end at one offset, the outermost owns the comments there. A clause shares the
// one at its end with its last statement.
void share_comments(Object& holder, std::vector<Object*>& read_with_it) {
  for (int slot = 0; slot < kSlots; ++slot) {
    for (Object* const child : holder.list(slot)) {
      Written& text = child->written;
      const FieldSchema& field = *field_at(holder.kind, slot);
      const bool has_delimiters = !(text.bound && (child->kind == Kind::Begin || child->kind == Kind::If)) &&
                                  !is(child->node, NODE_KWARGS);
      const bool item = field.shape == FieldSchema::Shape::list && field.role != Role::part && has_delimiters;
      const bool clause = field.role == Role::when || field.role == Role::in || field.role == Role::rescue;
      const bool lead_taken = holder.lead_taken && text.range.begin == holder.written.range.begin;
      const bool trail_taken = holder.trail_taken && text.range.end == holder.written.range.end;
      text.leads = item && !lead_taken;
      text.trails = item && !trail_taken;
      child->lead_taken = lead_taken || text.leads;
      child->trail_taken = trail_taken || (text.trails && !clause);
      if (child->expanded) read_with_it.push_back(child);
    }
  }
}

void share_comments(Object& root) {
  std::vector<Object*> pending;
  for (share_comments(root, pending); !pending.empty();) {
    Object& holder = *pending.back();
    pending.pop_back();
    share_comments(holder, pending);
  }
}

NodeReader reader_of(Forest& forest, std::shared_ptr<Document> document,
                     Reading reading = Reading::modelled) {
  if (!document->diagnostics.empty()) throw std::invalid_argument("a tree with errors has no code objects");
  return {forest.pool(), *forest.keep(*std::make_shared<Origin>(std::move(document), reading))};
}

Object& as_root(Object& object) {
  if (object.expanded) share_comments(object);
  return object;
}

}  // namespace

Object& read_program(Forest& forest, std::shared_ptr<Document> document, Reading reading) {
  return as_root(reader_of(forest, std::move(document), reading).program());
}

Object& read_statements(Forest& forest, std::shared_ptr<Document> document, Reading reading) {
  Object& program = read_program(forest, std::move(document), reading);
  program.implicit = program.list(field::Program::body).size() == 1;
  return program.implicit ? *program.child(field::Program::body) : program;
}

Object& read_node(Forest& forest, std::shared_ptr<Document> document, NODE* node) {
  if (node && node == document->root) return read_statements(forest, std::move(document));
  NodeReader reader = reader_of(forest, std::move(document));
  if (is(node, NODE_SCOPE)) node = MethodParts(node).body;
  Object& body = as_root(*reader.body(node));
  if (body.list(field::Brace::body).size() != 1) return body;
  Object& statement = *body.child(field::Brace::body);
  statement.parent = nullptr;
  // The arguments of a call are a list too.
  if (statement.kind == Kind::ArrayExpr && !statement.has(Mark::percent))
    statement.written.bound |= !statement.origin->text(statement.written.range).starts_with('[');
  return statement;
}

Object& read_block(Forest& forest, std::shared_ptr<Document> document, NODE* iter) {
  return as_root(*reader_of(forest, std::move(document)).block(iter));
}

void expand(Object& object) {
  object.expanded = true;
  NodeReader(*object.pool, *object.origin).fill(object);
  share_comments(object);
}

}  // namespace rubynode::internal::code
