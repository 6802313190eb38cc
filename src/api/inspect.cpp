#include <ostream>

#include "base/ascii.hpp"
#include "dump/ruby_literals.hpp"
#include "rubynode/value.hpp"

namespace rubynode {
namespace {

namespace ruby = internal::ruby_literals;

class Inspector {
 public:
  std::string text_of(const Value& value) && {
    std::visit(*this, value.variant());
    while (!open_.empty()) {
      Open& open = open_.back();
      open.array ? step(*open.array, open.next++, ']') : step(*open.hash, open.next++, '}');
    }
    return std::move(out_);
  }

  void operator()(Value::Nil /*nil*/) { out_ += "nil"; }
  void operator()(Value::False /*false*/) { out_ += "false"; }
  void operator()(const Integer& integer) {
    ruby::append_digits(out_, integer.digits(), integer.radix(), integer.negative());
  }
  void operator()(double real) { ruby::append_float(out_, real, false); }

  void operator()(const Value::Rational& rational) {
    const Integer units = rational.scale == 0 ? rational.units : in_decimal(rational.units);
    std::string digits = std::string(rational.scale, '0').append(units.digits());
    if (rational.scale > 0) digits.insert(digits.size() - rational.scale, ".");
    ruby::append_digits(out_, digits, units.radix(), units.negative());
    out_ += 'r';
  }

  void operator()(const Value::Complex& complex) {
    if (const double* const real = std::get_if<double>(&complex.imaginary)) {
      return ruby::append_float(out_, *real, true);
    }
    std::visit(*this, complex.imaginary);
    out_ += 'i';
  }

  void operator()(const Value::String& string) { ruby::append_string(out_, string.bytes, string.encoding); }
  void operator()(const Value::Symbol& symbol) {
    ruby::append_symbol(out_, symbol.name.bytes, symbol.name.encoding);
  }
  void operator()(const Value::Regexp& regexp) {
    ruby::append_regexp(out_, regexp.source.bytes, regexp.source.encoding, regexp.options);
  }
  void operator()(const Node& node) { out_.append("#<RubyNode :").append(name_of(node.type())) += '>'; }

  void operator()(const Value::Array& array) {
    out_ += '[';
    open_.push_back({.array = &array});
  }
  void operator()(const Value::Hash& hash) {
    out_ += '{';
    open_.push_back({.hash = &hash});
  }

 private:
  struct Open {
    const Value::Array* array = nullptr;
    const Value::Hash* hash = nullptr;
    std::size_t next = 0;
  };

  static Integer in_decimal(const Integer& integer) {
    return {integer.to_string().substr(integer.negative() ? 1 : 0), 10, integer.negative()};
  }

  template <typename Container>
  void step(const Container& container, std::size_t index, char closer) {
    if (index == container.size()) {
      out_ += closer;
      return open_.pop_back();
    }
    if (index > 0) out_ += ", ";
    append(container[index]);
  }

  void append(const Value& item) { std::visit(*this, item.variant()); }
  void append(const Value::Hash::value_type& entry) {
    ruby::append_symbol(out_, entry.first, "UTF-8");
    // `:<=>1` would not read as `:< => 1`.
    out_ += internal::is_word_char(out_.back()) ? "=>" : " => ";
    append(entry.second);
  }

  std::string out_;
  std::vector<Open> open_;
};

}  // namespace

std::string Value::inspect() const { return Inspector().text_of(*this); }

std::ostream& operator<<(std::ostream& stream, const Value& value) { return stream << value.inspect(); }

}  // namespace rubynode
