/*
 * The tokens of Ruby, plus `++` and `--`.
 *
 * The same characters mean different things in different places: `-1` is an argument in `foo -1` and a
 * subtraction in `x -1` if x is a local. The lexer's EXPR_* state says what kind of place it is in, and
 * each token is scanned in the start condition for that state (docs/lexer-states.md):
 *
 *   VALUE      an operand comes next            EXPR_BEG, EXPR_MID, EXPR_CLASS, or after a label
 *   OPERATOR   an operand has just ended        EXPR_END, EXPR_ENDARG, EXPR_ENDFN
 *   CALLED     right after a method's name      EXPR_ARG, EXPR_CMDARG
 *   SPACED     after a method's name and a space, where a first argument may start
 *   NAME       a method's name, after `def`     EXPR_FNAME
 *   DOT        a method's name, after a dot     EXPR_DOT
 *
 * An action is one call: into `code` (src/lex/code_scanner.hpp), or into `quote` for the insides of
 * strings (src/lex/quote_scanner.hpp). The longest match wins, counting what follows a `/`; of equally long
 * ones the first does, so the rules for particular places come before the general ones.
 *
 * The text scanned ends in {eof}, a byte that src/lex/cursor.cpp keeps out of the rest of it.
 */

%option reentrant 8bit fast ecs
%option prefix="rubynode_yy"
%option noyywrap nounput noinput nounistd never-interactive nodefault warn

%{
#include "lex/scanner.hpp"

using namespace rubynode::internal;

#define YY_DECL Token rubynode::internal::Scanner::scan(void* yyscanner)
#define YY_USER_ACTION cursor.matched(yytext, yyleng);
/* The text is all in memory, so Flex has nothing to read. */
#define YY_INPUT(buffer, count, size) count = 0

/* For actions that do not always end a token. */
#define EMIT(action)                                      \
  if (const Token token = (action); token != kNoToken) {  \
    return token;                                         \
  }                                                       \
  BEGIN(start_condition(cursor.mode(), lex.state()))

static int start_condition(Mode mode, ExprState state);
%}

%s VALUE OPERATOR CALLED SPACED NAME DOT
%x LINE_START EMBEDDED_DOCUMENT EMBEDDED_VARIABLE
%x DOUBLE_QUOTED SINGLE_QUOTED PERCENT RAW_PERCENT REGEXP HEREDOC RAW_HEREDOC HEREDOC_LINE

/* {any} is a byte of the program, {blank} is white space or the end, and {wide} is part of a non-ASCII character. */
eof           \x04
byte          [\x00-\xff]
any           [^\x04]
space         [ \t\f\v\r]
nl            \r?\n
blank         [ \t\f\v\r\n\x04]
nonblank      [^ \t\f\v\r\n\x04]
wide          [\x80-\xff]

/*
 * Any non-ASCII byte is a letter. {word_end} shows that a word is over; `?` and `!` could still belong to it.
 * {special_gvar} is the second character of globals such as `$!`.
 */
word_start    [A-Za-z_\x80-\xff]
word_char     [A-Za-z0-9_\x80-\xff]
word          {word_start}{word_char}*
word_end      [^A-Za-z0-9_\x80-\xff?!]
special_gvar  [~*$?!@/\\;,.=:<>"]

/*
 * An underscore stands only between digits, and a leading 0 means octal. A fraction needs digits on both sides,
 * so `1.e5` calls a method. {number_end} keeps the suffixes `r` and `i` from taking the start of `1if a`.
 */
digits        [0-9]+(_[0-9]+)*
hex           [0-9A-Fa-f]
decimal       0|[1-9](_?[0-9])*
integer       {decimal}|0[dD]{digits}|0[xX]{hex}(_?{hex})*|0[bB][01](_?[01])*|0[oO_]?[0-7](_?[0-7])*
fraction      {decimal}\.{digits}
float         {fraction}|({decimal}|{fraction})[eE][-+]?{digits}
number_end    [^A-Za-z_\x80-\xff]

/*
 * One escape is one match: `\n`, `\101`, `\M-\C-a`, `\u{41 42}`. Unfinished ones such as `\x` and `\u{41` match too,
 * so that src/lex/escapes.cpp can say what is wrong. A backslash before a {wide} byte is left for another rule.
 */
byte_escape   \\([0-7]{1,3}|x{hex}{0,2}|{nl}|[^\x04\x80-\xff])
key_modifier  \\(c|C-|M-)
escape        {key_modifier}*{byte_escape}|{key_modifier}+[^\\\x04\x80-\xff]|\\u{hex}{0,4}|\\u\{({hex}|{space})*\}?

/*
 * Any ASCII character but a letter or a digit can delimit a `%` literal, even a space or a line break.
 * `=end` counts only as a whole word. A heredoc's name in quotes can hold anything but a line break.
 */
percent_type  [qQwWiIrsx]
delimiter     {nl}|[^A-Za-z0-9\x80-\xff\x04]
document_end  "=end"(({space}|\x1a)[^\n\x04]*)?
heredoc_name  {word_char}+|\"[^"\r\n\x04]*\"|'[^'\r\n\x04]*'|`[^`\r\n\x04]*`

/* What may follow `++`: the end of the line, a modifier, or anything else that cannot start an operand.
   In {infix}, `<<` counts only if no heredoc's name follows, `.` only if it is no range, and `?` and `:` only
   before a space, where they start no literal. */
gap           {space}|\\{nl}
infix_word    if|unless|while|until|rescue|and|or|in|then|do|else|elsif|when|ensure|end
not_shifted   [^A-Za-z0-9_\x80-\xff"'`~-]
infix         [\n\x04\x1a#;,)\]}=>^|&*]|"<"[^<]|"<<"{not_shifted}|"."[^.]|[?:]{blank}|"!"[=~]
no_operand    {gap}*({infix}|{infix_word}{word_end})

%%

  BEGIN(start_condition(cursor.mode(), lex.state()));

  /* -------------------------------------------------------------------------------------------------------
   * Space, comments and line ends
   */

  /* After a method's name, a space is what lets a first argument start. A backslash joins two lines. */
<CALLED>{space}+                  { BEGIN(SPACED); }
<CALLED>\\{nl}                    { cursor.skip_heredocs(); BEGIN(SPACED); }
{space}+                          { }
\\{nl}                            { cursor.skip_heredocs(); }
"#"                               { code.comment(); }
\n                                { EMIT(code.line_break()); }

  /* A line that starts with one of these goes on with the line before it, across comments too. */
<LINE_START>{
  "."[^.]  |
  "&."     |
  "&&"[^=] |
  "||"[^=] |
  (and|or)[^A-Za-z0-9_\x80-\xff?!]  { EMIT(code.continue_line()); }
  {space}+                        { }
  "#"                             { code.comment_line(); }
  .|\n                            { return code.end_statement(); }
}

  /* The action checks that `=begin` is at the start of a line, as it does for `__END__`. */
"=begin"/{blank}                  { EMIT(code.begin_document()); }
<EMBEDDED_DOCUMENT>{
  {document_end}\n                { EMIT(code.end_document()); }
  {document_end}/{eof}            { EMIT(code.end_document()); }
  [^\n\x04]*\n                    { }
  [^\n\x04]+|{eof}                { return code.unterminated_document(); }
}

  /* NUL and ^D also end the program; they reach the scanner as ^Z. */
"__END__"/({nl}|{eof})            { return code.data_section(); }
{eof}|\x1a                        { return code.end_of_input(); }

  /* -------------------------------------------------------------------------------------------------------
   * Names. defs/keywords picks out the reserved words.
   */

  /* What follows decides: `a?==b` and `a!=b` compare, `def a=~` is no setter, and `a::B` has no label. */
{word}                            { return code.word(); }
{word}[?!]/[^=]                   { return code.word(); }
<NAME>{word}"="/[^~>=]            { return code.word(); }
<NAME>{word}"="/"=>"              { return code.word(); }
{word}[?!]?":"/[^:]               { return code.label_or_word(); }

  /* EMBEDDED_VARIABLE is the `@a` of "#@a". The last two patterns are mistakes such as `@1`, `$` and `$0a`. */
<INITIAL,VALUE,OPERATOR,CALLED,SPACED,NAME,DOT,EMBEDDED_VARIABLE>{
  "@"{word}                       { return code.variable(tIVAR); }
  "@@"{word}                      { return code.variable(tCVAR); }
  "$"({word}|{special_gvar}|0)    { return code.variable(tGVAR); }
  "$-"{word_char}                 { return code.option_variable(); }
  "$"[1-9][0-9]*                  { return code.match_variable(tNTH_REF); }
  "$"[&`'+]                       { return code.match_variable(tBACK_REF); }
  "@"@?([0-9]{word_char}*)?       |
  "$"(-|0{word_char}+)?           { return code.reject(Error::invalid_variable_name); }
}
<EMBEDDED_VARIABLE>.|\n           { return code.reject(Error::invalid_character); }

  /* -------------------------------------------------------------------------------------------------------
   * Numbers
   */

  /* `1e3r` is no rational: only an {integer} or a {fraction} takes `r`. */
{integer}                         { return code.number(tINTEGER); }
{float}                           { return code.number(tFLOAT); }
({integer}|{fraction})r/{number_end}        { return code.number(tRATIONAL); }
({integer}|{fraction})ri/{number_end}       { return code.number(tIMAGINARY); }
({integer}|{float})i/{number_end}           { return code.number(tIMAGINARY); }
  /* The sign is no token, but becomes part of the number's range. */
<VALUE,SPACED>"+"/[0-9]           { code.plus_sign(); }

  /* Mistakes that would otherwise be two tokens: `1_`, `0x`, `08`, `.5` */
({integer}|{float})_              |
0[xXbBdDoO]                       |
0[0-9_]+                          |
"."[0-9]+                         { return code.reject(Error::invalid_number); }

  /* -------------------------------------------------------------------------------------------------------
   * The beginnings of strings and their kin
   */

  /* After `def`, `:` or a dot, a backquote is the name of the method that runs shell commands. */
\"                                |
'                                 { return quote.open_string(); }
<NAME>`                           { return code.name_operator('`', names::backtick, EXPR_ENDFN); }
<DOT>`                            { return code.name_operator('`', names::backtick, EXPR_ARG); }
`                                 { return quote.open_shell_command(); }

  /* `foo /a/` passes a regexp, but `foo / a` and `foo /= a` divide. {byte} outweighs `/=`, as in `x = /=/`. */
<VALUE>"/"/{byte}                 { return quote.open_regexp(); }
<SPACED>"/"/[^ \t\f\v\r\n=]       { return quote.open_regexp(); }

  /* The same holds for `%`: `foo % a` and `foo %= a` are operators. After `alias` and `undef`, `%s(a)` is a symbol. */
<VALUE>"%"{delimiter}             |
<SPACED>"%"[^A-Za-z0-9\x80-\xff\x04 \t\f\v\r\n=]  |
<VALUE,SPACED>"%"{percent_type}{delimiter}        { return quote.open_percent(); }
<VALUE,SPACED>"%"[A-Za-z0-9\x80-\xff]             { return code.reject(Error::invalid_percent_literal); }
<NAME>"%s"{delimiter}             { return lex.in(EXPR_FITEM) ? quote.open_percent() : code.shorter_operator('%', names::modulo); }

  /* `class <<self` opens a singleton class, and no heredoc. */
<VALUE,SPACED,NAME>"<<"[-~]?{heredoc_name}   { return lex.in(EXPR_CLASS) ? code.shorter_operator(tLSHFT, names::shift_left) : quote.open_heredoc(); }

  /* `?` is a ternary after an operand, before a space, or before more than one letter; otherwise `?a`. */
<OPERATOR>"?"                     { return code.token('?', EXPR_VALUE); }
"?"/{blank}                       { return code.token('?', EXPR_VALUE); }
"?"/[A-Za-z0-9_]{word_char}       { return code.token('?', EXPR_VALUE); }
<VALUE,CALLED,SPACED,NAME,DOT>{
  "?"{escape}                     |
  "?"\\?{wide}                    |
  "?"[^\\\x04]                    { return quote.character(); }
  "?"                             { return code.reject(Error::invalid_character); }
}

  /* `:` is a ternary's after an operand or before a space; otherwise it begins a symbol. */
<OPERATOR>":"                     { return code.token(':', EXPR_BEG); }
":"/({blank}|"#")                 { return code.token(':', EXPR_BEG); }
<VALUE,CALLED,SPACED,NAME,DOT>{
  ":"["']                         { return quote.open_symbol(); }
  ":"                             { return code.begin_symbol(); }
}

  /* -------------------------------------------------------------------------------------------------------
   * Operators that are only a method's name here: `def +@`, `a.[]=`, `:-`
   */

<NAME,DOT>{
  "+@"                            { return code.binary(tUPLUS, names::unary_plus); }
  "-@"                            { return code.binary(tUMINUS, names::unary_minus); }
  "!@"                            { return code.binary('!', names::bang); }
  "~@"                            { return code.binary('~', names::complement); }
  /* These keep `:+=>1` and `:-=>1` from being read as `+=` and `-=`, and `:->a` as a lambda. */
  "+"/"="                         { return code.binary('+', names::plus); }
  "-"/[=>]                        { return code.binary('-', names::minus); }
  "[]"                            { return code.binary(tAREF, names::index); }
  "[]="                           { return code.binary(tASET, names::index_assign); }
}

  /* -------------------------------------------------------------------------------------------------------
   * `++` and `--`. Anywhere else they keep their meaning in Ruby: `a++b` is `a + (+b)`, `a-->{}` is
   * `a - ->{}`. The first rule is for that lambda: its context makes it longer than `--` before `>`.
   */

<OPERATOR,CALLED>{
  "-"/"->"{gap}*({word_start}|[{(*&])     { return code.binary('-', names::minus); }
  "++"/{no_operand}               { return code.may_step() ? code.step(tINCR, names::plus) : code.shorter_operator('+', names::plus); }
  "--"/{no_operand}               { return code.may_step() ? code.step(tDECR, names::minus) : code.shorter_operator('-', names::minus); }
}

  /* -------------------------------------------------------------------------------------------------------
   * Operators with one meaning
   */

"+="                              { return code.assignment(names::plus); }
"-="                              { return code.assignment(names::minus); }
"*="                              { return code.assignment(names::times); }
"/="                              { return code.assignment(names::divide); }
"%="                              { return code.assignment(names::modulo); }
"**="                             { return code.assignment(names::power); }
"&="                              { return code.assignment(names::bit_and); }
"|="                              { return code.assignment(names::bit_or); }
"^="                              { return code.assignment(names::bit_xor); }
"<<="                             { return code.assignment(names::shift_left); }
">>="                             { return code.assignment(names::shift_right); }
"&&="                             { return code.assignment(names::logical_and); }
"||="                             { return code.assignment(names::logical_or); }

"=="                              { return code.binary(tEQ, names::equal); }
"==="                             { return code.binary(tEQQ, names::case_equal); }
"!="                              { return code.binary(tNEQ, names::not_equal); }
"=~"                              { return code.binary(tMATCH, names::match); }
"!~"                              { return code.binary(tNMATCH, names::not_match); }
"<"                               { return code.binary('<', names::less); }
"<="                              { return code.binary(tLEQ, names::less_equal); }
">"                               { return code.binary('>', names::greater); }
">="                              { return code.binary(tGEQ, names::greater_equal); }
"<=>"                             { return code.binary(tCMP, names::compare); }
"<<"                              { return code.binary(tLSHFT, names::shift_left); }
">>"                              { return code.binary(tRSHFT, names::shift_right); }
"^"                               { return code.binary('^', names::bit_xor); }
"/"                               { return code.binary('/', names::divide); }
"%"                               { return code.binary('%', names::modulo); }
"!"                               { return code.binary('!', names::bang); }
"~"                               { return code.binary('~', names::complement); }
"&&"                              { return code.binary(tANDOP, names::logical_and); }

"="                               { return code.token('=', EXPR_BEG); }
"=>"                              { return code.token(tASSOC, EXPR_BEG); }
","                               { return code.token(',', EXPR_BEG | EXPR_LABEL); }
";"                               { return code.semicolon(); }
"."                               { return code.dot('.', Dot::period); }
"&."                              { return code.dot(tANDDOT, Dot::safe); }
"->"                              { return code.lambda(); }

  /* -------------------------------------------------------------------------------------------------------
   * Operators that start an operand or continue one. After a method's name, a space before and none after
   * makes a first argument: `foo -1`, `foo *list`.
   */

<VALUE,SPACED>"-"/[0-9]           { return code.prefix(tUMINUS_NUM, names::unary_minus); }
<VALUE>"-"                        { return code.prefix(tUMINUS, names::unary_minus); }
<SPACED>"-"/{nonblank}            { return code.prefix(tUMINUS, names::unary_minus); }
"-"                               { return code.binary('-', names::minus); }

<VALUE>"+"                        { return code.prefix(tUPLUS, names::unary_plus); }
<SPACED>"+"/{nonblank}            { return code.prefix(tUPLUS, names::unary_plus); }
"+"                               { return code.binary('+', names::plus); }

<VALUE>"**"                       { return code.prefix(tDSTAR, names::power); }
<SPACED>"**"/{nonblank}           { return code.prefix(tDSTAR, names::power); }
"**"                              { return code.binary(tPOW, names::power); }

<VALUE>"*"                        { return code.prefix(tSTAR, names::times); }
<SPACED>"*"/{nonblank}            { return code.prefix(tSTAR, names::times); }
"*"                               { return code.binary('*', names::times); }

<VALUE>"&"                        { return code.prefix(tAMPER, names::bit_and); }
<SPACED>"&"/{nonblank}            { return code.prefix(tAMPER, names::bit_and); }
"&"                               { return code.binary('&', names::bit_and); }

  /* In `each { || 1 }` the bars are an empty parameter list. */
<VALUE>"||"                       { return code.two_bars(); }
"|"                               { return code.bar(); }
"||"                              { return code.binary(tOROP, names::logical_or); }

  /* `foo ::A` passes a top-level constant. `foo ..1` is a range from `foo`, whatever the spaces. */
<VALUE,SPACED>"::"                { return code.token(tCOLON3, EXPR_BEG); }
"::"                              { return code.dot(tCOLON2, Dot::colons); }

<VALUE>".."                       { return code.token(tBDOT2, EXPR_BEG); }
".."                              { return code.token(tDOT2, EXPR_BEG); }
<VALUE>"..."                      { return code.ellipsis(tBDOT3); }
"..."                             { return code.ellipsis(tDOT3); }

  /* -------------------------------------------------------------------------------------------------------
   * Brackets
   */

  /* `foo(1)` has a list of arguments, but `foo (1)` has one argument that starts with a parenthesis. */
<VALUE>"("                        { return code.open(tLPAREN, Opener::parenthesis); }
<SPACED>"("                       { return code.open(tLPAREN_ARG, Opener::argument_parenthesis); }
"("                               { return code.open_arguments(); }
")"                               { return code.close_parenthesis(); }

<VALUE,SPACED>"["                 { return code.open(tLBRACK, Opener::array); }
"["                               { return code.open('[', Opener::index); }
"]"                               { return code.close_bracket(); }

  /* `foo {}` is a block even with the space, so a hash needs a place where only an operand can stand. */
<VALUE>"{"                        { return code.open_hash(); }
"{"                               { return code.open_block(); }
"}"                               { return code.close_brace(); }

.                                 { return code.reject(Error::invalid_character); }

  /* -------------------------------------------------------------------------------------------------------
   * The insides of strings. Text gathers until an interpolation or the end. A `%` literal chooses its own
   * delimiters, so there every mark of punctuation is looked at.
   */

  /* A run of plain text stops at all that needs a look: the end, an escape, `#`, a line break or a {wide} byte. */
<DOUBLE_QUOTED>[^"\\#\r\n\x04\x80-\xff]+      |
<SINGLE_QUOTED>[^'\\\r\n\x04\x80-\xff]+       |
<HEREDOC>[^\\#\r\n\x04\x80-\xff]+             |
<RAW_HEREDOC>[^\r\n\x04\x80-\xff]+            |
<PERCENT,RAW_PERCENT,REGEXP>[A-Za-z0-9]+      { quote.text(); }

  /* "#@a" and "#$a" interpolate only if a valid name follows; "#@" and "#$ " are text. */
<DOUBLE_QUOTED,PERCENT,REGEXP,HEREDOC>{
  "#{"                                        { return quote.begin_interpolation(); }
  "#"/"@"@?{word_start}                       { return quote.begin_variable(); }
  "#"/"$"(-?{word_start}|{special_gvar}|[0-9&`'+])  { return quote.begin_variable(); }
  \\{nl}                                      { EMIT(quote.escaped_line_break()); }
}

  /* A regexp leaves `\u` to its engine. In single quotes a backslash quotes only itself and the delimiters. */
<DOUBLE_QUOTED,PERCENT,HEREDOC>{escape}|\\    { EMIT(quote.escape()); }
<REGEXP>{key_modifier}*{byte_escape}|{key_modifier}+[^\\\x04\x80-\xff]   { EMIT(quote.regexp_escape()); }
<SINGLE_QUOTED,RAW_PERCENT>\\({nl}|{any})     { EMIT(quote.raw_escape()); }

<DOUBLE_QUOTED,SINGLE_QUOTED,PERCENT,RAW_PERCENT,REGEXP,HEREDOC,RAW_HEREDOC>{
  {wide}+                                     { quote.wide_text(); }
  {nl}                                        { EMIT(quote.line_break()); }
  {eof}                                       { return quote.unterminated(); }
  .                                           { EMIT(quote.punctuation()); }
}

  /* The indentation of a heredoc's line. It may be empty, and {byte} lets Flex match that. */
<HEREDOC_LINE>[ \t]*/{byte}                   { EMIT(quote.begin_heredoc_line()); }

%%

static int start_condition(Mode mode, ExprState state) {
  switch (mode) {
    case Mode::code:              break;
    case Mode::line_start:        return LINE_START;
    case Mode::embedded_document: return EMBEDDED_DOCUMENT;
    case Mode::embedded_variable: return EMBEDDED_VARIABLE;
    case Mode::double_quoted:     return DOUBLE_QUOTED;
    case Mode::single_quoted:     return SINGLE_QUOTED;
    case Mode::percent:           return PERCENT;
    case Mode::raw_percent:       return RAW_PERCENT;
    case Mode::regexp:            return REGEXP;
    case Mode::heredoc:           return HEREDOC;
    case Mode::raw_heredoc:       return RAW_HEREDOC;
    case Mode::heredoc_line:      return HEREDOC_LINE;
  }
  if (state & (EXPR_BEG_ANY | EXPR_LABELED)) return VALUE;
  if (state & EXPR_END_ANY) return OPERATOR;
  if (state & EXPR_ARG_ANY) return CALLED;
  return state & EXPR_DOT ? DOT : NAME;
}

#include "lex/scanner_place.hpp"
