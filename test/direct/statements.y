/* A small grammar with what parse.y lacks: several error rules, with and without yyerrok, and odd actions. */

%require "3.8"
%define api.pure full
%define parse.error custom
%locations
%param {Input& input}

%code requires {
#include <cstdio>
struct Input;
}

%code {
struct Input {
  const char* text;
  int offset = 0;
  YYSTYPE value = {};
  YYLTYPE location = {1, 1, 1, 1};
};

#define YYMAXDEPTH 300
#define YYLTYPE_IS_TRIVIAL 1
#define FORGET_LOOKAHEAD() yyclearin
#define SAY(what, number, where) \
  std::printf(" %s=%d@%d-%d", what, int(number), (where).first_column, (where).last_column)

[[maybe_unused]] static YYSTYPE& yylex_value(Input& input) { return input.value; }
[[maybe_unused]] static YYLTYPE& yylex_location(Input& input) { return input.location; }

static int yylex_in_place(Input& input) {
  const char c = input.text[input.offset];
  input.value.number = c - '0';
  input.location = {1, input.offset, 1, input.offset + 1};
  if (c == '\0') return -1;
  ++input.offset;
  return '0' <= c && c <= '9' ? DIGIT : c == '!' ? YYerror : c == '?' ? 9999 : c;
}

[[maybe_unused]] static int yylex(YYSTYPE* value, YYLTYPE* location, Input& input) {
  const int token = yylex_in_place(input);
  *value = input.value;
  *location = input.location;
  return token;
}

static void yyerror(const YYLTYPE* where, Input&, const char* message) { SAY(message, 0, *where); }
}

%union {
  int number;
  char letter;
}

%token <number> DIGIT
%type <number> sum
%nonassoc '<'
%left '+' '/'

%%

statements
  : %empty
  | statements statement          { SAY("recovering", YYRECOVERING(), @2); }
  ;

statement
  : sum ';'                       { SAY("sum", $1, @$); }
  | error ';'                     { SAY("skipped", yynerrs, @1); }
  | '{' statements '}'
  | '{' statements error '}'      { SAY("block", 0, @$); yyerrok; }
  | 'a' { SAY("untyped", $<number>1, @1); $<letter>$ = 'x'; } 'b' { SAY("letter", $<letter>2, @2); }
  | 'c' maybe                     { FORGET_LOOKAHEAD(); }
  | 'r' maybe                     { if (yychar == ',') yychar = ';'; }
  | 'q' 'q'                       { YYACCEPT; }
  | 'x' 'x'                       { YYABORT; }
  ;

maybe : %empty | '.' ;

sum
  : DIGIT
  | '(' sum ')'                   { $$ = $2; }
  | '(' error ')'                 { $$ = 0; SAY("group", 0, @2); }
  | sum '+' sum                   { if ($3 == 0) break; $$ = ($1 + $3) % 10; }
  | sum '<' sum                   { switch ($1) { case 0: $$ = 1; break; default: $$ = $1 < $3; } }
  | sum '/' sum                   { if ($3 == 0) YYERROR; $$ = $1 / $3; }
  ;

%%

static int yyreport_syntax_error(const yypcontext_t* context, Input&) {
  SAY(yysymbol_name(yypcontext_token(context)), yypcontext_expected_tokens(context, nullptr, 0),
      *yypcontext_location(context));
  return 0;
}

int main() {
  for (char line[1000]; std::scanf("%999s", line) == 1;) {
    Input input = {line};
    std::printf("%s:", line);
    std::printf(" result=%d\n", yyparse(input));
  }
}
