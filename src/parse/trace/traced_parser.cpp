// Bison's parser once more, with its debugging output on, so that the ordinary one carries no trace of it.

#include "parse/trace/traced_parser.hpp"

#include <mutex>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "parse/parse_document.hpp"

namespace rubynode::internal {
namespace {

// Takes the place of fprintf. Bison prints a title or a rule's number, and then symbols with their locations.
class Tracer {
 public:
  using Names = std::unordered_map<std::string_view, std::string_view>;

  static Tracer& current() {
    thread_local Tracer tracer;
    return tracer;
  }

  void print(const char* /*format*/, const char* title) { title_ = title; }
  void print(const char* /*format*/, int /*rule*/, int line) {
    title_ = "rule";
    line_ = line;
    parts_.clear();
  }
  void print(const char* /*format*/, const char* /*class*/, const char* alias) {
    const auto name = token_names.find(alias);
    symbol_ = name == token_names.end() ? alias : name->second;
  }
  void print(const char* /*format*/, std::int64_t /*number*/ = 0) {}

  void locate(Range range) {
    if (title_ == "rule") parts_.append(" ").append(symbol_);
    if (title_ == "-> $$ =")
      add(ParserAction::Kind::reduce, symbol_ + ':' + (parts_.empty() ? " %empty" : parts_), range);
    if (title_ == "Shifting") add(ParserAction::Kind::shift, symbol_, range);
    if (title_ == "Error: popping") add(ParserAction::Kind::pop, symbol_, range);
  }

  // By their aliases, which are what Bison prints.
  Names token_names;
  std::vector<ScannedToken> tokens;
  std::vector<ParserAction> actions;

 private:
  void add(ParserAction::Kind kind, std::string text, Range range) {
    actions.push_back({kind, std::move(text), range, line_, tokens.size()});
  }

  std::string_view title_;
  std::string symbol_;
  std::string parts_;
  int line_ = 0;
};

}  // namespace
}  // namespace rubynode::internal

#define YYDEBUG 1
#define YYFPRINTF(stream, ...) rubynode::internal::Tracer::current().print(__VA_ARGS__)
#define YYLOCATION_PRINT(stream, location) rubynode::internal::Tracer::current().locate(*(location))
#define yyparse rubynode_traced_yyparse
#define yydebug rubynode_traced_yydebug
#include "parse.cpp"

namespace rubynode::internal {

std::vector<ParserAction> trace_parser(std::string source, const ParseOptions& options) {
  static std::once_flag turned_on;
  std::call_once(turned_on, [] { yydebug = 1; });

  Tracer& tracer = Tracer::current();
  tracer = {};
  for (Token token = 0; token <= YYMAXUTOK; ++token) {
    if (token == YYerror || YYTRANSLATE(token) == YYSYMBOL_YYUNDEF) continue;
    tracer.token_names.emplace(yysymbol_name(YYTRANSLATE(token)), token_name(token));
  }
  parse_document_with(yyparse, std::move(source), options, &tracer.tokens);
  return std::exchange(tracer, {}).actions;
}

}  // namespace rubynode::internal
