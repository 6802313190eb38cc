// Numbers, strings, symbols, regexps and word lists.

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "base/ascii.hpp"
#include "dump/ruby_literals.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

using Kind = Quoting::Kind;

// The text of a literal up to its first interpolation.
Text text_of(LiteralValue node) {
  if (node.symbol()) return {node.text(), node.symbol()->encoding};
  return node.literal() ? Text{node.text(), node.literal()->encoding} : Text{};
}

// Empty for a part that is an interpolation, and for none.
std::string_view bytes_of(const NODE* part) { return is(part, NODE_STR) ? LiteralValue(part).text() : ""; }

// All the text between the interpolations.
std::vector<Text> pieces_of(Interpolated node) {
  std::vector<Text> pieces = {text_of(node)};
  for (const NODE* const part : node.parts()) {
    if (is(part, NODE_STR)) pieces.push_back(text_of(LiteralValue(part)));
  }
  return pieces;
}

int radix_of(LiteralValue number) {
  if (number.literal()) return number.literal()->radix;
  if (number.has(Mark::hexadecimal)) return 16;
  if (number.has(Mark::octal)) return 8;
  return number.has(Mark::binary) ? 2 : 10;
}

const char* radix_prefix(int radix) {
  if (radix == 16) return "0x";
  if (radix == 8) return "0";
  return radix == 2 ? "0b" : "";
}

// `<<~` takes away the least indentation, so some line must have none of its own.
bool can_be_indented(Interpolated node) {
  const auto is_visible = [](char c) { return !is_ascii(c) || c > ' '; };
  bool at_line_start = true;
  const auto has_flush_line = [&](std::string_view bytes) {
    return std::any_of(bytes.begin(), bytes.end(),
                       [&](char c) { return std::exchange(at_line_start, c == '\n') && is_visible(c); });
  };
  if (has_flush_line(node.text())) return true;
  for (const NODE* const part : node.parts()) {
    if (has_flush_line(is(part, NODE_STR) ? bytes_of(part) : "#")) return true;
  }
  return false;
}

bool ends_with_line_break(Interpolated node) {
  if (node.parts().empty()) return node.text().empty() || node.text().ends_with('\n');
  return bytes_of(node.parts().back()).ends_with('\n');
}

}  // namespace

void Printer::literal(Interpolated node) {
  if (node.symbol()) return symbol(node);
  if (node.literal() && node.literal()->kind == Literal::Kind::regexp) return regexp(node);
  node.has(Mark::keyword) ? text("__LINE__") : number(node);
}

void Printer::number(LiteralValue node) {
  const Literal* const literal = node.literal();
  const int radix = radix_of(node);
  text(is_negative_number(node.node()) ? "-" : "", radix_prefix(radix));
  if (!literal) {
    std::array<char, 64> digits = {};
    char* const end =
        std::to_chars(digits.begin(), digits.end(), std::abs(node.small_integer().value_or(0)), radix).ptr;
    std::transform(digits.begin(), end, digits.begin(),
                   [](char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; });
    return text(std::string_view(digits.begin(), end));
  }
  std::string_view digits = literal->text;
  // A leading zero would make a decimal number octal.
  while (radix == 10 && digits.size() > 1 && digits[0] == '0' && is_digit(digits[1])) digits.remove_prefix(1);
  text(digits);
  if (literal->kind == Literal::Kind::real && digits.find_first_of(".eE") == std::string_view::npos)
    text(".0");
  if (literal->kind == Literal::Kind::rational) text("r");
  if (literal->imaginary) text("i");
}

bool Printer::can_be_raw(Interpolated node) const {
  // Text that goes between kept originals must not add lines.
  if (observer_ && node.text().find('\n') != std::string_view::npos) return false;
  return node.parts().empty() && internal::can_be_raw(text_of(node), encoding_);
}

void Printer::symbol(Interpolated node) {
  const Text name = text_of(node);
  if (node.has(Mark::percent) && can_be_raw(node)) {
    return quoted(node, "%s", {.delimiters = percent_delimiters({&name, 1}), .raw = true});
  }
  text(":");
  symbol_name(node, is_plain_symbol(name, encoding_));
}

void Printer::label(Interpolated node) {
  symbol_name(node, is_plain_label(text_of(node), encoding_));
  text(":");
}

void Printer::symbol_name(Interpolated node, bool plain) {
  if (node.has(Mark::single_quoted) && can_be_raw(node))
    return quoted(node, "", {.delimiters = {'\'', '\''}, .raw = true});
  if (plain && node.type() == NODE_LIT && !node.has(Mark::double_quoted)) return text(node.symbol());
  quoted(node, "", {.delimiters = {'"', '"'}});
}

void Printer::string(Interpolated node) {
  if (node.has(Mark::keyword)) return text("__FILE__");
  if (node.has(Mark::heredoc) && heredoc(node)) return;
  const bool command = node.is_command();
  const bool raw = !command && node.has(Mark::single_quoted) && can_be_raw(node);
  if (node.has(Mark::percent)) {
    const char* const string_prefix = raw ? "%q" : "%Q";
    return quoted(node, command ? "%x" : string_prefix,
                  {.delimiters = percent_delimiters(pieces_of(node)), .raw = raw});
  }
  const Text whole = text_of(node);
  if (node.has(Mark::character) && node.type() == NODE_STR && whole.encoding.count_chars(whole.bytes) == 1) {
    text("?");
    return contents(node, {.kind = Kind::word});
  }
  const char string_quote = raw ? '\'' : '"';
  const char quote = command ? '`' : string_quote;
  quoted(node, "", {.delimiters = {quote, quote}, .raw = raw});
}

void Printer::regexp(Interpolated node) {
  const QuotePair delimiters = regexp_delimiters(pieces_of(node), !node.has(Mark::percent), encoding_);
  quoted(node, delimiters.open == '/' ? "" : "%r", {.kind = Kind::regexp, .delimiters = delimiters});
  const std::uint8_t options = node.regexp_options();
  text(ruby_literals::regexp_letters(options & ~regexp_option::encoding_mask),
       (options & regexp_option::once) != 0 ? "o" : "",
       ruby_literals::regexp_letters(options & regexp_option::encoding_mask));
}

bool Printer::heredoc(Interpolated node) {
  if (observer_ || !ends_with_line_break(node)) return false;
  const bool command = node.is_command();
  const bool raw = !command && node.has(Mark::single_quoted) && can_be_raw(node);
  const bool indented_lines = can_be_indented(node);
  const std::string terminator = heredoc_terminator(pieces_of(node));
  const char* const string_quote = raw ? "'" : "";
  const char* const quote = command ? "`" : string_quote;
  text(indented_lines ? "<<~" : "<<-", quote, terminator, quote);
  cue(Cue::open_heredoc);
  contents(node, {.kind = Kind::heredoc, .raw = raw}, indented_lines);
  cue(Cue::margin);
  text(terminator);
  cue(Cue::literal_break);
  cue(Cue::close_heredoc);
  return true;
}

bool Printer::word_list(NODE* list) {
  if (!is_any<NODE_ARRAY, NODE_ZARRAY>(list)) return false;
  const Items words(list->type == NODE_ARRAY ? list : nullptr);
  const NODE* const first = words.empty() ? nullptr : words.front();
  const bool symbols = is_symbol(first);
  const NODE& marked = first ? *first : *list;
  bool raw = symbols ? !marked.has(Mark::double_quoted) : marked.has(Mark::single_quoted);
  for (const NODE* const item : words) {
    if (symbols ? !is_symbol(item) : !is_any<NODE_STR, NODE_DSTR>(item)) return false;
    const Interpolated word(item);
    if (word.parts().empty() && word.text().empty()) return false;
    raw = raw && can_be_raw(word);
  }
  const char* const string_opener = raw ? "%w[" : "%W[";
  const char* const symbol_opener = raw ? "%i[" : "%I[";
  open_brackets(symbols || list->has(Mark::double_quoted) ? symbol_opener : string_opener);
  for (NODE* const word : words) {
    if (word != first) cue(Cue::fill);
    contents(Interpolated(word), {.kind = Kind::word, .delimiters = {'[', ']'}, .raw = raw});
  }
  close_brackets("]");
  return true;
}

void Printer::quoted(Interpolated node, std::string_view prefix, Quoting quoting) {
  text(prefix, std::string_view(&quoting.delimiters.open, 1));
  contents(node, quoting);
  text(std::string_view(&quoting.delimiters.close, 1));
}

void Printer::contents(Interpolated node, Quoting quoting, bool indented_lines) {
  bool at_line_start = true;
  const auto start_line = [&] {
    if (!std::exchange(at_line_start, false) || !indented_lines) return;
    cue(Cue::margin);
    text("  ");
  };
  const auto piece = [&](LiteralValue holder) {
    scratch_.clear();
    append_escaped(scratch_, text_of(holder), quoting, encoding_);
    for (std::string_view rest = scratch_; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      if (!line.empty()) start_line();
      text(line);
      if (line.size() == rest.size()) break;
      cue(Cue::literal_break);
      at_line_start = true;
      rest.remove_prefix(line.size() + 1);
    }
  };
  piece(node);
  for (Items rest = node.parts(); !rest.empty(); ++rest) {
    NODE* const part = rest.front();
    if (is(part, NODE_STR)) {
      piece(LiteralValue(part));
      continue;
    }
    start_line();
    // Ruby compiles `"#{a}" "#{b}"` with an empty string between the two, so the literals stay apart.
    if (part && part->has(Mark::adjacent) && node.type() == NODE_DSTR && quoting.delimiters.open == '"')
      text("\" \"");
    interpolation(part, rest.has_one() ? "" : bytes_of(rest.rest().front()));
  }
}

// `after` is the text that follows, which must not continue the name in `#@a`.
void Printer::interpolation(NODE* part, std::string_view after) {
  NODE* const body = is(part, NODE_EVSTR) ? Interpolation(part).body() : part;
  const NODE* const variable = unwrap_statement(body);
  const bool name_ends = after.empty() || !is_word_char(after.front()) || is(variable, NODE_BACK_REF) ||
                         (is(variable, NODE_NTH_REF) && !is_digit(after.front()));
  const bool has_sigil = is_any<NODE_IVAR, NODE_GVAR, NODE_CVAR, NODE_NTH_REF, NODE_BACK_REF>(variable);
  if (part->has(Mark::bare) && has_sigil && name_ends) {
    text("#");
    return expression(body, kPrimary);
  }
  text("#{");
  cue(Cue::open_single_line);
  statements(body, Cue::line);
  cue(Cue::close_single_line);
  text("}");
}

}  // namespace rubynode::internal
