/* A small lexer with what lexer.l lacks: yytext, yyless, and a start condition that lasts between tokens. */

%option reentrant 8bit fast ecs noyywrap nodefault

%{
#include <cstdio>

struct Cursor {
  const unsigned char* next;
  std::size_t start_condition;
  Cursor& direct_place() { return *this; }
} cursor;

#define YY_DECL int scan(void* yyscanner)
%}

%x INSIDE

%%

" "+                { }
[0-9]+"."[0-9]+     { return std::printf("real:%s ", yytext); }
[0-9]+              { return std::printf("int:%s ", yytext); }
[a-z]+"!"           { yyless(yyleng - 1); return std::printf("word:%.*s ", yyleng, yytext); }
[A-Z_a-z]+          { return std::printf("word:%s ", yytext); }
"<<"                { BEGIN INSIDE; return 1; }
<INSIDE>[^>]+       { if (YY_START != INSIDE) break; return std::printf("in:%s ", yytext); }
<INSIDE>">"+        { BEGIN(INITIAL); }
.|\n                { return std::printf("other:%s ", yytext); }

%%

int main() {
  char text[200] = {};
  [[maybe_unused]] const std::size_t size = std::fread(text, 1, 100, stdin);
  void* scanner = nullptr;
  cursor.next = reinterpret_cast<unsigned char*>(text);
#ifdef FLEX_SCANNER
  yylex_init(&scanner);
  yy_scan_buffer(text, size + 2, scanner);
#endif
  while (scan(scanner) != 0) {}
}
