#include "api/value_builder.hpp"

#include "api/access.hpp"
#include "dump/ruby_literals.hpp"

namespace rubynode::internal {
namespace {

Value::String string_of(std::string_view bytes, Encoding encoding) {
  return {std::string(bytes), std::string(encoding.name())};
}

Value symbol_of(Symbol symbol) { return Value::Symbol{string_of(symbol->text, symbol->encoding)}; }

Value::Rational rational_of(const Literal& literal) {
  std::string digits(literal.text);
  std::size_t scale = 0;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(digits.find_last_not_of('0') + 1).erase(point, 1);
    scale = digits.size() - point;
  }
  return {Integer(digits, literal.radix, literal.negative), scale};
}

Value value_of(const Literal& literal) {
  const auto number = [&](auto part) -> Value {
    if (literal.imaginary) return Value::Complex{std::move(part)};
    return part;
  };
  switch (literal.kind) {
    case Literal::Kind::string: return string_of(literal.text, literal.encoding);
    case Literal::Kind::regexp:
      return Value::Regexp{string_of(literal.text, literal.encoding),
                           ruby_literals::regexp_letters(literal.regexp_options)};
    case Literal::Kind::integer: return number(Integer(literal.text, literal.radix, literal.negative));
    case Literal::Kind::real: return number(literal.real());
    case Literal::Kind::rational: return number(rational_of(literal));
  }
  return {};
}

}  // namespace

void ValueBuilder::symbol(Symbol symbol) { add(symbol_of(symbol)); }
void ValueBuilder::literal(const Literal& literal) { add(value_of(literal)); }
void ValueBuilder::node(NODE& node) { add(*Access::handle(document_, &node)); }

void ValueBuilder::table(const LocalTable& table) {
  Value::Array names;
  names.reserve(table.names.size());
  for (const Symbol name : table.names) names.push_back(name ? symbol_of(name) : Value());
  add(std::move(names));
}

void ValueBuilder::attribute(std::string_view name) {
  constexpr std::size_t kSlots = 3;
  open_.back().attributes.reserve(kSlots);
  open_.back().attributes.emplace_back(name, Value());
}

void ValueBuilder::add(Value value) {
  if (open_.empty()) {
    result_ = std::move(value);
  } else {
    Open& open = open_.back();
    (open.items.empty() ? open.attributes.back().second : open.items.back()) = std::move(value);
  }
}

void ValueBuilder::close(Value contents) {
  Value::Array pair;
  pair.reserve(2);
  pair.emplace_back(Value::Symbol{string_of(name_of(open_.back().type), Encoding::kAscii)});
  pair.push_back(std::move(contents));
  open_.pop_back();
  add(std::move(pair));
}

}  // namespace rubynode::internal
