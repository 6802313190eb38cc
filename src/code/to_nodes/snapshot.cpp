#include "code/to_nodes/snapshot.hpp"

#include <stdexcept>
#include <string>

#include "code/model/roles.hpp"
#include "code/model/scope_cursor.hpp"
#include "code/to_nodes/node_maker.hpp"

namespace rubynode::internal::code {
namespace {

// Stand-ins that hold an object which is no statement, so that it has a program to be part of.
class Surroundings {
 public:
  Object& around(Object& object) {
    switch (role_of_root(object)) {
      case Role::parameter: return hold(Kind::MethodDef, field::MethodDef::params, object);
      case Role::targets: return hold(Kind::MultipleAssign, field::MultipleAssign::write, object);
      case Role::element:
      case Role::argument: return hold(Kind::Call, field::Call::args, object);
      case Role::block: return hold(Kind::Call, field::Call::block, object);
      case Role::pair: return hold(Kind::HashExpr, field::HashExpr::items, object);
      case Role::when: return hold(Kind::Case, field::Case::clauses, object);
      case Role::in: return hold(Kind::CaseMatch, field::CaseMatch::clauses, object);
      case Role::rescue: return hold(Kind::Begin, field::Begin::clauses, object);
      case Role::part: return hold(Kind::InterpolatedString, field::Interpolated::parts, object);
      case Role::pattern: return hold(Kind::Match, field::Match::pattern, object);
      default: return object;
    }
  }

 private:
  static Role role_of_root(const Object& object) {
    Object alone = object;
    alone.parent = nullptr;
    return role_of(alone);
  }

  Object& hold(Kind kind, int slot, Object& child) {
    Object& holder = Object::make(pool_, kind);
    holder.put_name("f", Encoding::kAscii);
    for (const FieldSchema& field : schema_of(kind).fields()) {
      if (!field.holds_objects()) continue;
      Object* item = field.slot == slot ? &child : nullptr;
      if (!item && field.shape == FieldSchema::Shape::child) item = &Object::make(pool_, Kind::NilLiteral);
      if (item) holder.children[static_cast<std::size_t>(field.slot)].insert(0, item, pool_.arena);
    }
    return holder;
  }

  Pool pool_;
};

}  // namespace

Snapshot::Snapshot(Object& root) : root_(&root), home_(root.origin) {
  if (root.kind == Kind::Primitive) throw std::invalid_argument("a Primitive has no Ruby code");
  Surroundings surroundings;
  Object& top = surroundings.around(root);
  std::vector<std::string> given;
  if (root.kind == Kind::Program && root.origin) {
    for (const Symbol name : root.origin->document()->given_locals) given.emplace_back(name->text);
  }
  // Only a first attempt shows which locals come from outside.
  for (bool again = true; again;) {
    nodes_.clear();
    objects_.clear();
    again = NodeMaker(*this, given).make(top);
  }
  if (&top == &root) return;
  const auto is_stand_in = [&top](const Object* object) { return object->pool == top.pool; };
  std::erase_if(nodes_, [&](const auto& entry) { return is_stand_in(entry.first); });
  std::erase_if(objects_, [&](const auto& entry) { return is_stand_in(entry.second); });
}

Snapshot::Snapshot(Object& statement, Scoping& scoping) : root_(&statement), home_(statement.root().origin) {
  std::vector<std::string> given;
  NodeMaker(*this, given).make_among(statement, scoping);
}

Snapshot::Snapshot(Object& root, std::shared_ptr<Document> parsed)
    : root_(&root), home_(root.origin), document_(std::move(parsed)) {
  for (Object* const object : all_of(root, Kind::Opaque)) {
    nodes_.emplace(object, object->node);
    objects_.emplace(object->node, object);
  }
}

std::shared_ptr<const Snapshot> Snapshot::around(Object& object) {
  Forest& forest = *object.pool->forest;
  Object* const statement = statement_around(object);
  if (!statement) return of_tree(object);
  if (forest.snapshot && forest.snapshot->node_of(object)) return forest.snapshot;
  if (!forest.cursor) forest.cursor = std::make_shared<ScopeCursor>();
  return forest.snapshot = std::make_shared<const Snapshot>(*statement, forest.cursor->move_to(*statement));
}

std::shared_ptr<const Snapshot> Snapshot::of_tree(Object& object) {
  Object& root = object.root();
  std::shared_ptr<const Snapshot>& kept = root.pool->forest->snapshot;
  if (!kept || kept->root_ != &root) kept = std::make_shared<const Snapshot>(root);
  return kept;
}

NODE* Snapshot::node_of(const Object& object) const {
  const auto found = nodes_.find(&object);
  return found == nodes_.end() ? nullptr : found->second;
}

Object* Snapshot::object_of(const NODE* node) const {
  const auto found = objects_.find(node);
  return found == objects_.end() ? nullptr : found->second;
}

Object* Snapshot::variable_of(const NODE* node) const {
  Object* object = object_of(node);
  if (object && (object->kind == Kind::Assign || object->kind == Kind::OpAssign))
    object = object->child(field::Assign::write);
  return object && object->is(Kind::Variable) ? object : nullptr;
}

}  // namespace rubynode::internal::code
