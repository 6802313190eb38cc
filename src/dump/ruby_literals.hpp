#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/symbol.hpp"
#include "tree/literal.hpp"

// Single values as Ruby: one line of valid UTF-8 that gives the same value on Ruby 3.1 to 4.0.
namespace rubynode::internal::ruby_literals {

// In double quotes, with escapes for the bytes that are not UTF-8.
void append_quoted(std::string& out, std::string_view bytes);

// `encoding` is a name.
void append_string(std::string& out, std::string_view bytes, std::string_view encoding);
void append_symbol(std::string& out, std::string_view bytes, std::string_view encoding);
void append_regexp(std::string& out, std::string_view source, std::string_view encoding,
                   std::string_view letters);

void append_integer(std::string& out, std::int64_t value);
void append_float(std::string& out, double value, bool imaginary);
// An integer or rational without its suffix.
void append_digits(std::string& out, std::string_view digits, int radix, bool negative);

void append(std::string& out, Symbol symbol);
void append(std::string& out, const Literal& literal);

// "mix", then one of "nesu", as far as they are set.
std::string regexp_letters(std::uint8_t options);

}  // namespace rubynode::internal::ruby_literals
