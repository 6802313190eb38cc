#include "rubynode/value.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/ascii.hpp"

namespace rubynode {
namespace {

// The items of an array or the values of a hash; other values have none.
std::size_t child_count(const Value::Variant& content) {
  if (const auto* const array = std::get_if<Value::Array>(&content)) return array->size();
  const auto* const hash = std::get_if<Value::Hash>(&content);
  return hash ? hash->size() : 0;
}

template <typename Variant>
auto& child(Variant& content, std::size_t index) {
  auto* const array = std::get_if<Value::Array>(&content);
  return array ? (*array)[index] : (*std::get_if<Value::Hash>(&content))[index].second;
}

void drop_last_child(Value::Variant& content) {
  auto* const array = std::get_if<Value::Array>(&content);
  array ? array->pop_back() : std::get_if<Value::Hash>(&content)->pop_back();
}

// A copy with nil for each child.
Value::Variant hollow_copy(const Value::Variant& content) {
  if (const auto* const array = std::get_if<Value::Array>(&content)) return Value::Array(array->size());
  const auto* const hash = std::get_if<Value::Hash>(&content);
  if (!hash) return content;
  Value::Hash copy;
  copy.reserve(hash->size());
  for (const auto& entry : *hash) copy.emplace_back(entry.first, Value());
  return copy;
}

const Value* find(const Value::Hash& hash, std::string_view key) {
  const auto entry =
      std::find_if(hash.begin(), hash.end(), [key](const auto& at) { return at.first == key; });
  return entry == hash.end() ? nullptr : &entry->second;
}

using Pairs = std::vector<std::pair<const Value*, const Value*>>;

// Each compares the outside of two values, and leaves the pairs of their children in `pending`.
bool same_outside(const Value::Array& left, const Value::Array& right, Pairs& pending) {
  if (left.size() != right.size()) return false;
  for (std::size_t index = 0; index < left.size(); ++index) pending.emplace_back(&left[index], &right[index]);
  return true;
}

bool same_outside(const Value::Hash& left, const Value::Hash& right, Pairs& pending) {
  return left.size() == right.size() && std::all_of(left.begin(), left.end(), [&](const auto& entry) {
           return pending.emplace_back(&entry.second, find(right, entry.first)).second != nullptr;
         });
}

bool same_outside(const Node& left, const Node& right, Pairs& /*pending*/) { return left.same_as(right); }

template <typename Scalar>
bool same_outside(const Scalar& left, const Scalar& right, Pairs& /*pending*/) {
  return left == right;
}

}  // namespace

bool Value::String::operator==(const String& other) const {
  return bytes == other.bytes && (encoding == other.encoding || internal::is_ascii(bytes));
}

// Delegating makes the destructor run if an allocation fails halfway.
Value::Value(const Value& other) : Value() {
  content_ = hollow_copy(other.content_);
  if (child_count(content_) == 0) return;
  std::vector<std::pair<Variant*, const Variant*>> pending = {{&content_, &other.content_}};
  while (!pending.empty()) {
    const auto [copy, original] = pending.back();
    pending.pop_back();
    for (std::size_t index = 0; index < child_count(*original); ++index) {
      const Variant& from = child(*original, index).content_;
      Variant& to = child(*copy, index).content_ = hollow_copy(from);
      if (child_count(from) > 0) pending.emplace_back(&to, &from);
    }
  }
}

Value& Value::operator=(Value other) noexcept {
  content_.swap(other.content_);
  return *this;
}

// A destructor may not allocate a stack. So on the way down, the place of the child being emptied holds the
// way back up.
Value::~Value() {
  if (child_count(content_) == 0) return;
  Variant here = std::move(content_);
  Variant above;
  while (true) {
    if (const std::size_t count = child_count(here); count > 0) {
      Variant& last = child(here, count - 1).content_;
      if (child_count(last) == 0) {
        drop_last_child(here);
      } else {
        Variant below = std::exchange(last, std::move(above));
        above = std::exchange(here, std::move(below));
      }
    } else if (child_count(above) > 0) {
      here = std::move(above);
      above = std::exchange(child(here, child_count(here) - 1).content_, Nil());
    } else {
      return;
    }
  }
}

const Value& Value::at(std::size_t index) const {
  if (!is<Array>() || index >= as<Array>().size()) {
    throw std::out_of_range("rubynode::Value has no item " + std::to_string(index));
  }
  return as<Array>()[index];
}

const Value& Value::at(std::string_view key) const {
  const Value* const value = is<Hash>() ? find(as<Hash>(), key) : nullptr;
  if (!value) throw std::out_of_range("rubynode::Value has no key " + std::string(key));
  return *value;
}

bool Value::operator==(const Value& other) const {
  Pairs pending = {{this, &other}};
  while (!pending.empty()) {
    const Value& left = *pending.back().first;
    const Value& right = *pending.back().second;
    pending.pop_back();
    const auto matches_right = [&]<typename T>(const T& ours) {
      return right.is<T>() && same_outside(ours, right.as<T>(), pending);
    };
    if (!std::visit(matches_right, left.content_)) return false;
  }
  return true;
}

}  // namespace rubynode
