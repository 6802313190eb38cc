#include "code/model/object.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "code/from_nodes/reader.hpp"

namespace rubynode::internal::code {
namespace {

// The slots of a construct whose spelling puts them in another order than its row does.
std::array<int, kSlots> slots_in_text_order(Object& object) {
  if (object.kind == Kind::While && (object.is_modifier() || object.flag(field::While::is_do_while)))
    return {1, 0, 2, 3};
  if (object.kind == Kind::If && object.is_modifier()) return {1, 2, 0, 3};
  if (object.kind == Kind::If && object.has(Mark::unless)) return {0, 2, 1, 3};
  return {0, 1, 2, 3};
}

}  // namespace

void Children::insert(std::size_t index, Object* item, Arena& arena) {
  if (size_ == capacity_) {
    capacity_ = std::max(2 * capacity_, 1U);
    Object** const larger = arena.array<Object*>(capacity_);
    std::copy_n(items_, size_, larger);
    items_ = larger;
  }
  std::copy_backward(items_ + index, items_ + size_, items_ + size_ + 1);
  items_[index] = item;
  ++size_;
}

void Children::erase(std::size_t index) {
  std::copy(items_ + index + 1, items_ + size_, items_ + index);
  --size_;
}

Object& Object::make(Pool& pool, Kind kind) {
  Object& object = *pool.arena.make<Object>();
  object.kind = object.written.kind = kind;
  object.pool = &pool;
  return object;
}

Objects Object::list(int slot) {
  if (!expanded) expand(*this);
  return children[static_cast<std::size_t>(slot)].items();
}

void Object::append_children(std::vector<Object*>& out) {
  for (const int slot : slots_in_text_order(*this)) {
    for (Object* const item : list(slot)) out.push_back(item);
  }
}

bool Object::is_modifier() {
  if (!has(Mark::modifier)) return false;
  std::size_t statements = 0;
  for (const int branch : {field::If::true_, field::If::false_}) {
    for (Object* const body : list(branch)) statements += body->list(field::Brace::body).size();
  }
  return statements == 1;
}

bool Object::is_vacant() { return is_keywords(*this) && list(field::HashExpr::items).empty(); }

Object* Object::visible_parent() {
  return parent && parent->implicit && parent->list(field::Program::body).size() == 1 ? nullptr : parent;
}

Object& Object::root() {
  Object* top = this;
  while (top->parent) top = top->parent;
  return *top;
}

void Object::put_name(std::string_view text, Encoding encoding) {
  name = pool->arena.make<Name>(pool->arena.copy(text), 0U, is_ascii(text) ? Encoding::kAscii : encoding);
}

std::vector<Object*> all_of(Object& root, Kind kind) {
  std::vector<Object*> found;
  for (std::vector<Object*> pending = {&root}; !pending.empty();) {
    Object* const object = pending.back();
    pending.pop_back();
    if (object->is(kind)) found.push_back(object);
    const auto before = std::ssize(pending);
    object->append_children(pending);
    std::reverse(pending.begin() + before, pending.end());
  }
  return found;
}

std::vector<Object*> children_first(Object& root) {
  std::vector<Object*> found;
  for (std::vector<Object*> pending = {&root}; !pending.empty();) {
    found.push_back(pending.back());
    pending.pop_back();
    found.back()->append_children(pending);
  }
  std::reverse(found.begin(), found.end());
  return found;
}

}  // namespace rubynode::internal::code
