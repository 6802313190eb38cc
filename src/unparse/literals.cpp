// Numbers, strings, symbols, regexps and word lists.

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "base/ascii.hpp"
#include "tree/walk.hpp"
#include "unparse/printer.hpp"

namespace rubynode::internal {
namespace {

using Kind = Quoting::Kind;

// The text of a literal up to its first interpolation.
Text text_of(const NODE& node) {
  if (const Symbol name = node.u1.symbol()) return {name->text, name->encoding};
  const Literal* const literal = node.u1.literal();
  return literal ? Text{literal->text, literal->encoding} : Text{};
}

// All the text between the interpolations.
std::vector<Text> pieces_of(const NODE& node) {
  std::vector<Text> pieces = {text_of(node)};
  for (const NODE* const part : Items(node.u3.node())) {
    if (is(part, NODE_STR)) pieces.push_back(text_of(*part));
  }
  return pieces;
}

int radix_of(const NODE& node) {
  if (node.has(Mark::hexadecimal)) return 16;
  if (node.has(Mark::octal)) return 8;
  return node.has(Mark::binary) ? 2 : 10;
}

const char* radix_prefix(int radix) {
  switch (radix) {
    case 16: return "0x";
    case 8: return "0";
    case 2: return "0b";
    default: return "";
  }
}

// `<<~` takes away the least indentation, so some line must have none of its own.
bool can_be_indented(const NODE& node) {
  const auto is_visible = [](char c) { return !is_ascii(c) || c > ' '; };
  bool at_line_start = true;
  const auto has_flush_line = [&](std::string_view bytes) {
    return std::any_of(bytes.begin(), bytes.end(),
                       [&](char c) { return std::exchange(at_line_start, c == '\n') && is_visible(c); });
  };
  if (has_flush_line(text_of(node).bytes)) return true;
  for (const NODE* const part : Items(node.u3.node())) {
    if (has_flush_line(is(part, NODE_STR) ? text_of(*part).bytes : "#")) return true;
  }
  return false;
}

bool ends_with_line_break(const NODE& node) {
  const NODE* last = &node;
  for (const NODE* const part : Items(node.u3.node())) last = part;
  if (last != &node && !is(last, NODE_STR)) return false;
  return text_of(*last).bytes.ends_with('\n') || (last == &node && text_of(node).bytes.empty());
}

}  // namespace

void Printer::literal(NODE* node) {
  if (node->u1.symbol()) return symbol(node);
  if (node->u1.literal() && node->u1.literal()->kind == Literal::Kind::regexp) return regexp(node);
  node->has(Mark::keyword) ? text("__LINE__") : number(node);
}

void Printer::number(NODE* node) {
  if (is_negative_number(node)) text("-");
  const Literal* const literal = node->u1.literal();
  const int radix = literal ? literal->radix : radix_of(*node);
  text(radix_prefix(radix));
  if (!literal) {
    std::array<char, 64> digits = {};
    char* const end = std::to_chars(digits.begin(), digits.end(), std::abs(node->u1.raw()), radix).ptr;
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

bool Printer::can_be_raw(const NODE& node) const {
  const Text whole = text_of(node);
  // Text among originals must not add lines.
  if (originals_ && whole.bytes.find('\n') != std::string_view::npos) return false;
  return !node.u3.node() && internal::can_be_raw(whole, encoding_);
}

void Printer::symbol(NODE* node) {
  const Text name = text_of(*node);
  if (node->has(Mark::percent) && can_be_raw(*node)) {
    return quoted(node, "%s", {.delimiters = percent_delimiters({&name, 1}), .raw = true});
  }
  text(":");
  symbol_name(node, is_plain_symbol(name, encoding_));
}

void Printer::label(NODE* node) {
  symbol_name(node, is_plain_label(text_of(*node), encoding_));
  text(":");
}

void Printer::symbol_name(NODE* node, bool plain) {
  if (node->has(Mark::single_quoted) && can_be_raw(*node))
    return quoted(node, "", {.delimiters = {'\'', '\''}, .raw = true});
  if (plain && node->type == NODE_LIT && !node->has(Mark::double_quoted)) return text(node->u1);
  quoted(node, "", {.delimiters = {'"', '"'}});
}

void Printer::string(NODE* node) {
  if (node->has(Mark::keyword)) return text("__FILE__");
  if (node->has(Mark::heredoc) && heredoc(node)) return;
  const bool command = node->type == NODE_XSTR || node->type == NODE_DXSTR;
  const bool raw = !command && node->has(Mark::single_quoted) && can_be_raw(*node);
  if (node->has(Mark::percent)) {
    const char* const string_prefix = raw ? "%q" : "%Q";
    return quoted(node, command ? "%x" : string_prefix,
                  {.delimiters = percent_delimiters(pieces_of(*node)), .raw = raw});
  }
  const Text whole = text_of(*node);
  if (node->has(Mark::character) && node->type == NODE_STR && whole.encoding.count_chars(whole.bytes) == 1) {
    text("?");
    return contents(node, {.kind = Kind::word});
  }
  const char string_quote = raw ? '\'' : '"';
  const char quote = command ? '`' : string_quote;
  quoted(node, "", {.delimiters = {quote, quote}, .raw = raw});
}

void Printer::regexp(NODE* node) {
  namespace option = regexp_option;
  const Delimiters delimiters = regexp_delimiters(pieces_of(*node), !node->has(Mark::percent), encoding_);
  quoted(node, delimiters.open == '/' ? "" : "%r", {.kind = Kind::regexp, .delimiters = delimiters});
  const bool interpolated = node->type == NODE_DREGX || node->type == NODE_DREGX_ONCE;
  const std::int64_t options = interpolated ? node->u2.raw() : node->u1.literal()->regexp_options;
  if ((options & option::multiline) != 0) text("m");
  if ((options & option::ignore_case) != 0) text("i");
  if ((options & option::extended) != 0) text("x");
  if (node->type == NODE_DREGX_ONCE) text("o");
  switch (options & option::encoding_mask) {
    case option::no_encoding: return text("n");
    case option::euc_jp: return text("e");
    case option::windows_31j: return text("s");
    case option::utf8: return text("u");
    default: return;
  }
}

bool Printer::heredoc(NODE* node) {
  if (originals_ || !ends_with_line_break(*node)) return false;
  const bool command = node->type == NODE_XSTR || node->type == NODE_DXSTR;
  const bool raw = !command && node->has(Mark::single_quoted) && can_be_raw(*node);
  const bool indented_lines = can_be_indented(*node);
  const std::string terminator = heredoc_terminator(pieces_of(*node));
  const char* const string_quote = raw ? "'" : "";
  const char* const quote = command ? "`" : string_quote;
  text(indented_lines ? "<<~" : "<<-");
  text(quote + terminator + quote);
  cue(Cue::open_heredoc);
  contents(node, {.kind = Kind::heredoc, .raw = raw}, indented_lines);
  cue(Cue::margin);
  text(terminator);
  cue(Cue::literal_break);
  cue(Cue::close_heredoc);
  return true;
}

bool Printer::word_list(NODE* node) {
  if (node->type != NODE_ARRAY && node->type != NODE_ZARRAY) return false;
  const Items words(node->type == NODE_ARRAY ? node : nullptr);
  const NODE* const first = node->type == NODE_ARRAY ? node->u1.node() : nullptr;
  const bool symbols = is_symbol(first);
  const NODE& marked = first ? *first : *node;
  bool raw = symbols ? !marked.has(Mark::double_quoted) : marked.has(Mark::single_quoted);
  for (const NODE* const word : words) {
    if (symbols ? !is_symbol(word) : !is(word, NODE_STR) && !is(word, NODE_DSTR)) return false;
    if (!word->u3.node() && text_of(*word).bytes.empty()) return false;
    raw = raw && can_be_raw(*word);
  }
  const char* const string_opener = raw ? "%w[" : "%W[";
  const char* const symbol_opener = raw ? "%i[" : "%I[";
  open_brackets(symbols || node->has(Mark::double_quoted) ? symbol_opener : string_opener);
  for (NODE* const word : words) {
    if (word != first) cue(Cue::fill);
    contents(word, {.kind = Kind::word, .delimiters = {'[', ']'}, .raw = raw});
  }
  close_brackets("]");
  return true;
}

void Printer::quoted(NODE* node, std::string_view prefix, Quoting quoting) {
  text(prefix);
  text(std::string_view(&quoting.delimiters.open, 1));
  contents(node, quoting);
  text(std::string_view(&quoting.delimiters.close, 1));
}

void Printer::contents(NODE* node, Quoting quoting, bool indented_lines) {
  bool at_line_start = true;
  const auto start_line = [&] {
    if (!std::exchange(at_line_start, false) || !indented_lines) return;
    cue(Cue::margin);
    text("  ");
  };
  const auto piece = [&](const NODE& holder) {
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
  piece(*node);
  for (const NODE* cell = node->u3.node(); cell; cell = cell->u3.node()) {
    NODE* const part = cell->u1.node();
    if (is(part, NODE_STR)) {
      piece(*part);
    } else {
      start_line();
      // Ruby compiles the seam to an empty string.
      if (part && part->has(Mark::adjacent) && node->type == NODE_DSTR && quoting.delimiters.open == '"')
        text("\" \"");
      interpolation(part, cell->u3.node() ? cell->u3.node()->u1.node() : nullptr);
    }
  }
}

void Printer::interpolation(NODE* node, const NODE* following) {
  NODE* const body = is(node, NODE_EVSTR) ? node->u2.node() : node;
  const NODE* const variable = unwrap_statement(body);
  const std::string_view after = is(following, NODE_STR) ? text_of(*following).bytes : "";
  const bool name_ends = after.empty() || !is_word_char(after.front()) || is(variable, NODE_BACK_REF) ||
                         (is(variable, NODE_NTH_REF) && !is_digit(after.front()));
  const bool has_sigil = is(variable, NODE_IVAR) || is(variable, NODE_GVAR) || is(variable, NODE_CVAR) ||
                         is(variable, NODE_NTH_REF) || is(variable, NODE_BACK_REF);
  if (node->has(Mark::bare) && has_sigil && name_ends) {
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
