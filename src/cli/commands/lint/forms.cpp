#include "cli/commands/lint/forms.hpp"

#include <stdexcept>

#include "cli/commands/search/constraints.hpp"

namespace rubynode::cli::lint {
namespace {

using project::Yaml;
using Relation = code::Condition::Relation;

// Gives what the pattern library refuses its place in the file.
template <typename Step>
auto at_place_of(const Yaml& value, Step step) {
  try {
    return step();
  } catch (const std::invalid_argument& error) {
    value.fail(error.what());
  }
}

code::TemplateSource parse_template(const Yaml& value, const std::string& what) {
  code::TemplateSource source(value.as_text(), {.file = what});
  if (!source.document->diagnostics.empty())
    value.fail("the " + what +
               " is not valid Ruby: " + source.document->diagnostics.problems().front().message);
  return source;
}

std::unique_ptr<code::Pattern> compile_pattern(const Yaml& value, code::BareNames bare_names) {
  return at_place_of(
      value, [&] { return std::make_unique<code::Pattern>(parse_template(value, "pattern"), bare_names); });
}

std::shared_ptr<const code::Pattern> compile_test(const Yaml& value) {
  return compile_pattern(value, code::BareNames::calls_and_locals);
}

// `[$A, $B]` is a list to YAML and an array to Ruby, so a list of patterns has one on each line.
std::span<const Yaml> patterns_in(const Yaml& value) {
  if (value.kind == Yaml::Kind::list && value.is_bracketed)
    value.fail("YAML reads this as a list; put an array in quotes, or several patterns each after a '- '");
  if (value.as_list().empty()) value.fail("a pattern is missing here");
  return value.as_list();
}

void add_constraints(code::Pattern& pattern, const Yaml& name, const Yaml& tests) {
  const std::string placeholder = name.text.substr(name.text.starts_with('$') ? 1 : 0);
  tests.allow_keys({"text", "kind", "pattern"});
  if (tests.keys.empty()) tests.fail("give a text, a kind or a pattern for $" + placeholder);
  const auto add = [&](const Yaml& test, const auto& make) {
    const code::Constraint constraint = at_place_of(test, make);
    at_place_of(name, [&] { pattern.add(constraint); });
  };
  if (const Yaml* const text = tests.find("text"))
    add(*text, [&] { return text_constraint(placeholder, text->as_text()); });
  if (const Yaml* const form = tests.find("pattern"))
    add(*form, [&] { return pattern_constraint(placeholder, compile_test(*form)); });
  if (const Yaml* const kinds = tests.find("kind")) {
    std::vector<std::string> classes;
    for (const Yaml& kind : kinds->as_list()) classes.push_back(kind.as_text());
    if (classes.empty()) kinds->fail("a class is missing here");
    add(*kinds, [&] { return kind_constraint(placeholder, classes); });
  }
}

void add_conditions(code::Pattern& pattern, const Yaml* value, Relation relation, bool is_negated) {
  if (!value) return;
  for (const Yaml& other : patterns_in(*value))
    pattern.add(code::Condition{relation, is_negated, compile_test(other)});
}

void add_exception(code::Pattern& pattern, const Yaml& exception) {
  if (exception.kind != Yaml::Kind::map) return add_conditions(pattern, &exception, Relation::is, true);
  exception.allow_keys({"pattern", "inside", "has"});
  add_conditions(pattern, exception.find("pattern"), Relation::is, true);
  add_conditions(pattern, exception.find("inside"), Relation::inside, true);
  add_conditions(pattern, exception.find("has"), Relation::has, true);
}

void narrow(code::Pattern& pattern, const Yaml& holder) {
  if (const Yaml* const where = holder.find("where")) {
    if (where->kind != Yaml::Kind::map)
      where->fail("placeholders are expected here, such as 'A: {kind: StringLiteral}'");
    for (std::size_t index = 0; index < where->keys.size(); ++index)
      add_constraints(pattern, where->keys[index], where->items[index]);
  }
  add_conditions(pattern, holder.find("inside"), Relation::inside, false);
  add_conditions(pattern, holder.find("has"), Relation::has, false);
  if (const Yaml* const exceptions = holder.find("not")) {
    for (const Yaml& exception : patterns_in(*exceptions)) add_exception(pattern, exception);
  }
}

// `entry` is a pattern, or a map with one.
Rule::Form read_form(const Yaml& rule, const Yaml& entry) {
  const bool is_map = entry.kind == Yaml::Kind::map;
  if (is_map) entry.allow_keys(form_keys());
  const Yaml* const text = is_map ? entry.find("pattern") : &entry;
  if (!text) entry.fail("a pattern is missing here");
  std::unique_ptr<code::Pattern> pattern = compile_pattern(*text, code::BareNames::calls);
  narrow(*pattern, rule);
  narrow(*pattern, entry);

  Rule::Form form = {std::move(pattern), nullptr};
  if (const Yaml* const fix = entry.find("fix") ? entry.find("fix") : rule.find("fix")) {
    form.fix = at_place_of(*fix, [&] {
      return std::make_unique<code::Replacement>(*form.pattern, parse_template(*fix, "fix"));
    });
  }
  return form;
}

}  // namespace

std::vector<std::string_view> form_keys() { return {"pattern", "where", "inside", "has", "not", "fix"}; }

std::vector<Rule::Form> read_forms(const Yaml& rule) {
  const Yaml* const one = rule.find("pattern");
  const Yaml* const several = rule.find("patterns");
  if (one && several) several->fail("a rule has 'pattern' or 'patterns', not both");
  if (several && several->as_list().empty()) several->fail("a pattern is missing here");
  std::vector<Rule::Form> forms;
  for (const Yaml& entry : several ? several->as_list() : patterns_in(*one))
    forms.push_back(read_form(rule, entry));
  return forms;
}

}  // namespace rubynode::cli::lint
