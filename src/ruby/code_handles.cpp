#include "ruby/code_handles.hpp"

#include <limits>
#include <memory>
#include <utility>

#include "code/model/edit.hpp"
#include "ruby/handles.hpp"

namespace rubynode::gem {
namespace {

struct CodeHandle {
  std::shared_ptr<code::Lease> lease;
  code::Object* object;
  std::size_t weight;
  // The wrappers of a forest form a ring, so that any of them keeps the others alive and in place.
  VALUE next;
};

CodeHandle& handle_in(VALUE wrapper) { return *static_cast<CodeHandle*>(RTYPEDDATA_DATA(wrapper)); }

void join_rings(std::uintptr_t one, std::uintptr_t other) {
  const VALUE after_one = handle_in(one).next;
  RB_OBJ_WRITE(one, &handle_in(one).next, handle_in(other).next);
  RB_OBJ_WRITE(other, &handle_in(other).next, after_one);
}

void regroup(std::uintptr_t first);

void join_forest(VALUE wrapper) {
  code::Hosts& hosts = handle_in(wrapper).object->pool->forest->hosts;
  RB_OBJ_WRITE(wrapper, &handle_in(wrapper).next, wrapper);
  if (hosts.any != 0) join_rings(hosts.any, wrapper);
  hosts = {wrapper, hosts.count + 1, join_rings, regroup};
}

void regroup(std::uintptr_t first) {
  for (VALUE wrapper = handle_in(first).next; wrapper != first;)
    join_forest(std::exchange(wrapper, handle_in(wrapper).next));
  join_forest(first);
}

void mark_code(void* data) { rb_gc_mark(static_cast<CodeHandle*>(data)->next); }

void free_code(void* data) {
  const std::unique_ptr<CodeHandle> handle(static_cast<CodeHandle*>(data));
  if (handle->weight > 0) rb_gc_adjust_memory_usage(-static_cast<ssize_t>(handle->weight));
}

std::size_t size_of_code(const void* data) {
  return sizeof(CodeHandle) + static_cast<const CodeHandle*>(data)->weight;
}

const rb_data_type_t kCodeType = {"RubyNode::AST::Node",
                                  {mark_code, free_code, size_of_code, nullptr, {}},
                                  nullptr,
                                  nullptr,
                                  RUBY_TYPED_FREE_IMMEDIATELY | RUBY_TYPED_WB_PROTECTED};

}  // namespace

VALUE code_class(code::Kind kind) {
  static VALUE classes[std::numeric_limits<std::underlying_type_t<code::Kind>>::max() + 1];
  VALUE& known = classes[static_cast<std::size_t>(kind)];
  if (known != 0) return known;
  const code::ClassSchema& row = code::schema_of(kind);
  const VALUE base = kind == code::Kind::Node ? rb_cObject : code_class(row.base);
  // The names are string literals, so each ends with a NUL.
  known = rb_define_class_under(rb_define_module_under(node_class(), "AST"), row.name.data(), base);
  rb_gc_register_mark_object(known);
  rb_undef_alloc_func(known);
  return known;
}

VALUE wrap_code_as(VALUE klass, code::Object& object, std::size_t weight) {
  const VALUE wrapper = rb_data_typed_object_wrap(klass, nullptr, &kCodeType);
  RTYPEDDATA_DATA(wrapper) = new CodeHandle{object.pool->lease(), &object, weight, wrapper};
  object.host = wrapper;
  join_forest(wrapper);
  if (weight > 0) rb_gc_adjust_memory_usage(static_cast<ssize_t>(weight));
  return wrapper;
}

VALUE wrap_code(code::Object* object, std::size_t weight) {
  if (!object) return Qnil;
  return object->host != 0 ? object->host : wrap_code_as(code_class(object->kind), *object, weight);
}

VALUE wrap_all(code::Objects objects) {
  const VALUE all = rb_ary_new_capa(static_cast<long>(objects.size()));
  for (code::Object* const object : objects) rb_ary_push(all, wrap_code(object));
  return all;
}

code::Object& code_of(VALUE wrapper) {
  return *static_cast<CodeHandle*>(rb_check_typeddata(wrapper, &kCodeType))->object;
}

void check_unfrozen(const code::Object& object) {
  if (object.host != 0) rb_check_frozen(object.host);
}

code::Object& editable(VALUE wrapper) {
  code::Object& object = code_of(wrapper);
  check_unfrozen(object);
  return object;
}

code::Object& given_to(const code::Object& holder, VALUE wrapper) {
  code::Object& object = code_of(wrapper);
  // The library copies one that has a parent.
  return RB_OBJ_FROZEN(wrapper) && !object.visible_parent() ? code::copy(object, *holder.pool) : object;
}

}  // namespace rubynode::gem
