#include "ruby/values.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>

#include <ruby/encoding.h>

#include "base/ascii.hpp"
#include "ruby/boundary.hpp"

namespace rubynode::gem {
namespace {

using internal::Encoding;
using internal::Literal;

long length_of(std::string_view text) { return static_cast<long>(text.size()); }

rb_encoding* encoding_named(std::string_view name) {
  return rb_to_encoding(rb_usascii_str_new(name.data(), length_of(name)));
}

rb_encoding* ruby_encoding(Encoding encoding) {
  if (encoding == Encoding::kUtf8) return rb_utf8_encoding();
  if (encoding == Encoding::kAscii) return rb_usascii_encoding();
  return encoding_named(encoding.name());
}

VALUE regexp_of(const Literal& literal) {
  namespace option = internal::regexp_option;
  // Regexp::FIXEDENCODING and Regexp::NOENCODING. `i`, `x` and `m` have the same bits here and in Ruby.
  constexpr int kFixedEncoding = 16;
  constexpr int kNoEncoding = 32;
  const auto compile = [&](rb_encoding* encoding, int more_options) {
    const int options = literal.regexp_options & (option::ignore_case | option::extended | option::multiline);
    const VALUE source = rb_enc_str_new(literal.text.data(), length_of(literal.text), encoding);
    return rb_obj_freeze(rb_reg_new_str(source, options | more_options));
  };
  switch (literal.regexp_options & option::encoding_mask) {
    case option::no_encoding: return compile(rb_ascii8bit_encoding(), kNoEncoding);
    case option::euc_jp: return compile(encoding_named("EUC-JP"), kFixedEncoding);
    case option::windows_31j: return compile(encoding_named("Windows-31J"), kFixedEncoding);
    case option::utf8: return compile(rb_utf8_encoding(), kFixedEncoding);
    default:
      // In a US-ASCII source, `/\xFF/` is binary.
      return compile(
          ruby_encoding(literal.encoding == Encoding::kAscii ? Encoding::kBinary : literal.encoding), 0);
  }
}

// The literal's digits, without their point.
VALUE integer_of(const Literal& literal) {
  const std::size_t point = std::min(literal.text.find('.'), literal.text.size());
  const std::string_view fraction = literal.text.substr(std::min(point + 1, literal.text.size()));
  const VALUE digits = rb_usascii_str_new_cstr(literal.negative ? "-" : "");
  rb_str_cat(digits, literal.text.data(), static_cast<long>(point));
  rb_str_cat(digits, fraction.data(), length_of(fraction));
  return rb_str_to_inum(digits, literal.radix, 0);
}

VALUE rational_of(const Literal& literal) {
  const std::size_t point = literal.text.find('.');
  const std::size_t scale = point == std::string_view::npos ? 0 : literal.text.size() - point - 1;
  const VALUE zeros = rb_str_times(rb_usascii_str_new_cstr("0"), SIZET2NUM(scale));
  const VALUE denominator = rb_str_to_inum(rb_str_append(rb_usascii_str_new_cstr("1"), zeros), 10, 0);
  return rb_rational_new(integer_of(literal), denominator);
}

}  // namespace

std::string_view bytes_of(VALUE string) {
  Check_Type(string, T_STRING);
  return {RSTRING_PTR(string), static_cast<std::size_t>(RSTRING_LEN(string))};
}

Encoding encoding_of(VALUE string) {
  Check_Type(string, T_STRING);
  const char* const name = rb_enc_name(rb_enc_get(string));
  const auto found = Encoding::find(name);
  if (!found) rb_raise(rb_eArgError, "Ruby source cannot be in %s", name);
  return *found;
}

VALUE string_of(std::string_view bytes, Encoding encoding) {
  return rb_enc_str_new(bytes.data(), length_of(bytes), ruby_encoding(encoding));
}

// Unlike `rb_intern`, this leaves a new symbol to the garbage collector.
VALUE symbol_of(std::string_view text, Encoding encoding) {
  const VALUE known =
      rb_check_symbol_cstr(text.empty() ? "" : text.data(), length_of(text), ruby_encoding(encoding));
  return NIL_P(known) ? rb_str_intern(string_of(text, encoding)) : known;
}

VALUE symbol_of(NodeType type) {
  // Ractors may fill an entry at once.
  static std::array<std::atomic<ID>, std::numeric_limits<std::underlying_type_t<NodeType>>::max() + 1> names;
  if (names[type] == 0) names[type] = rb_intern2(name_of(type).data(), length_of(name_of(type)));
  return ID2SYM(names[type].load());
}

VALUE value_of(const Literal& literal) {
  const auto number = [&](VALUE part) { return literal.imaginary ? rb_complex_raw(INT2FIX(0), part) : part; };
  switch (literal.kind) {
    case Literal::Kind::string: return string_of(literal.text, literal.encoding);
    case Literal::Kind::regexp: return regexp_of(literal);
    case Literal::Kind::integer: return number(integer_of(literal));
    case Literal::Kind::real: return number(DBL2NUM(literal.real()));
    case Literal::Kind::rational: return number(rational_of(literal));
  }
  return Qnil;
}

VALUE value_of(const internal::LocalTable& table) {
  const VALUE names = rb_ary_new_capa(static_cast<long>(table.names.size()));
  for (const internal::Symbol name : table.names) {
    rb_ary_push(names, name ? symbol_or_nil(name) : Qnil);
  }
  return names;
}

VALUE symbol_or_nil(internal::Symbol name) {
  if (name->encoding == Encoding::kAscii && internal::is_ascii(name->text)) return symbol_of(name->text);
  const auto make = [](VALUE data) {
    const auto* const wanted = reinterpret_cast<internal::Symbol>(data);
    return symbol_of(wanted->text, wanted->encoding);
  };
  return nil_on(rb_eStandardError, make, reinterpret_cast<VALUE>(name));
}

VALUE value_or_nil(const Literal& literal) {
  if (literal.kind == Literal::Kind::string && literal.encoding == Encoding::kUtf8) return value_of(literal);
  const auto make = [](VALUE data) { return value_of(*reinterpret_cast<const Literal*>(data)); };
  return nil_on(rb_eStandardError, make, reinterpret_cast<VALUE>(&literal));
}

}  // namespace rubynode::gem
