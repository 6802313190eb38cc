#include "direct/bison_code.hpp"

#include <algorithm>
#include <cctype>

#include "direct/text.hpp"

namespace rubynode::direct {
namespace {

// What `$$`, `@$`, `$N` and `@N` become.
constexpr std::string_view kStackNames[] = {"yyval", "yyloc", "yyvsp", "yylsp"};
// The rest of the manual's "Special Features for Use in Actions", but for YYBACKUP.
constexpr std::string_view kSteeringNames[] = {
    "yychar",   "yylval",  "yylloc",  "yyclearin",    "yyerrok", "yynerrs", "yyerror", "YYABORT",
    "YYACCEPT", "YYERROR", "YYNOMEM", "YYRECOVERING", "YYEMPTY", "YYEOF",   "YYUNDEF", "YYerror"};

void refuse_if(bool condition, const std::string& what) {
  if (condition) throw Unsupported("the grammar " + what);
}

void check_features(std::string_view source) {
  const std::string_view version = between(source, "#define YYBISON_VERSION \"", "\"");
  if (!version.starts_with("3.8")) throw Unsupported("Bison " + std::string(version) + " is not 3.8");
  refuse_if(!contains(source, "#define YYSKELETON_NAME \"yacc.c\""), "asks for another skeleton than yacc.c");
  refuse_if(!contains(source, "#define YYPURE 2"), "lacks `%define api.pure full`");
  refuse_if(!contains(source, "#define YYPUSH 0"), "asks for a push parser");
  refuse_if(!contains(source, "YYLTYPE *yylsp = yyls;"), "lacks `%locations`");
  refuse_if(!contains(source, "yyreport_syntax_error (&yyctx"), "lacks `%define parse.error custom`");
  refuse_if(contains(source, "yy_lac ("), "has `%define parse.lac`");
  refuse_if(contains(source, "# define YYDEBUG 1"), "has `%define parse.trace`");
  refuse_if(contains(between(source, "\nyydestruct (", "\n}\n"), "switch"), "has a `%destructor`");
  refuse_if(contains(between(source, "yychar = YYEMPTY; /*", "goto yysetstate;"), "{"),
            "has an `%initial-action`");
}

// The member after `yyval` or `yyvsp[N]`; empty if there is none.
std::string member_at(std::string_view code) {
  return code.starts_with('.') ? std::string(before(code.substr(1), ")")) : "";
}

// A macro of the grammar's own may hide any of Bison's names.
bool may_be_macro(std::string_view name, std::string_view code) {
  const auto is_lower = [](unsigned char c) { return std::islower(c) != 0; };
  if (std::ranges::any_of(name, is_lower)) return false;
  return std::ranges::any_of(std::string_view("(; "),
                             [&](char next) { return contains(code, std::string(name) + next); });
}

bool steers_parser(std::string_view code) {
  bool steers = false;
  for (const std::string_view name : identifiers_in(code)) {
    if (std::ranges::count(kStackNames, name) > 0) continue;
    const bool is_known = std::ranges::count(kSteeringNames, name) > 0;
    refuse_if(!is_known && is_generators_name(name), "has an action that uses " + std::string(name));
    steers = steers || is_known || may_be_macro(name, code);
  }
  return steers;
}

RuleAction read_action(std::string_view code) {
  RuleAction action;
  action.steers_parser = steers_parser(code);
  while (!code.empty()) {
    if (code.starts_with("yyval")) action.result_types.insert(member_at(after(code, "yyval")));
    const bool is_value = code.starts_with("yyvsp[");
    if (!is_value && !code.starts_with("yylsp[")) {
      action.code += code.front();
      code.remove_prefix(1);
      continue;
    }
    const int index = number_at(after(code, "["));
    code = after(code, "]");
    action.code += "yytop[" + std::to_string(index) + (is_value ? "].value" : "].location");
    if (is_value) action.operands.emplace(-index, member_at(code));
  }
  return action;
}

}  // namespace

BisonCode::BisonCode(std::string_view source) {
  check_features(source);
  constexpr std::string_view kDefinition = "\nint\nyyparse (";
  const std::string_view function = after(source, kDefinition);
  prologue = before(source, kDefinition);
  epilogue = after(function, "\n  return yyresult;\n}\n");
  parameters = before(function, ")\n{");
  arguments = between(function, "yyreport_syntax_error (&yyctx", ") == 2");
  lexer_arguments = between(function, "yylex (&yylval, &yylloc, ", ");");

  // Each case ends with a `#line` that leads back to Bison's file. An action's own `case` and `break` lie
  // within.
  std::string_view cases = between(function, "\n  switch (yyn)\n", "\n  /* User semantic actions");
  const std::string own_file(before(after(after(after(cases, "\n#line "), "\n#line "), " "), "\n"));
  while (contains(cases, "\n  case ")) {
    cases = after(cases, "\n  case ");
    const std::string_view code = between(cases, "*/\n", own_file + "\n    break;");
    actions[number_at(cases) - 1] = read_action(std::string(code) + own_file + '\n');
    cases = after(cases, own_file + "\n    break;");
  }
}

}  // namespace rubynode::direct
