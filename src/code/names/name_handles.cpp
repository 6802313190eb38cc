// The public interface to this folder.

#include "code/handles.hpp"
#include "code/names/callee.hpp"
#include "code/names/inventory.hpp"
#include "code/names/rename.hpp"

namespace rubynode::ast {
namespace {

namespace code = internal::code;

std::vector<std::string> texts_of(std::vector<code::ListedName> names) {
  std::vector<std::string> texts;
  texts.reserve(names.size());
  for (code::ListedName& name : names) texts.push_back(std::move(name.text));
  return texts;
}

}  // namespace

std::vector<std::string> Node::defined_names(std::optional<NameKind> kind) const {
  return texts_of(code::inventory_of(*object_, kind).defined);
}

std::vector<std::string> Node::used_names(std::optional<NameKind> kind) const {
  return texts_of(code::inventory_of(*object_, kind).used);
}

std::string Node::fresh_name(std::string_view base) const {
  return code::fresh_name(*object_, base, code::encoding_of_names(*object_));
}

void Node::rename_local(std::string_view name, std::string_view new_name) const {
  code::Renaming(*object_, name, new_name, code::encoding_of_names(*object_)).apply();
}

Node Node::function_field() const {
  code::Object* const function = code::anonymous_function(*object_);
  return function ? Node(*function) : Node(code::name_as_symbol(*object_, code::Forest::make()->pool()));
}

void Node::set_function_field(const Node& function) const { code::set_function(*object_, *function.object_); }

}  // namespace rubynode::ast
