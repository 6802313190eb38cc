// The public Pattern.

#include <algorithm>

#include "api/access.hpp"
#include "code/handles.hpp"
#include "code/match/rewrite.hpp"
#include "rubynode/ast/pattern.hpp"
#include "rubynode/syntax_error.hpp"

namespace rubynode::ast {
namespace {

namespace code = internal::code;
using code::Handles;

code::TemplateSource parse_template(std::string_view text, const std::string& name) {
  code::TemplateSource source(text, {.file = name});
  if (!source.document->diagnostics.empty()) throw SyntaxError(internal::diagnostics_of(*source.document));
  return source;
}

Binding handles_of(const code::Binding& binding) {
  if (binding.kind == code::Placeholder::Kind::name)
    return std::string(code::text_in(binding.kind, binding.objects));
  std::vector<Node> nodes;
  for (code::Object* const object : binding.objects) nodes.push_back(Handles::handle(*object));
  if (binding.is_list()) return nodes;
  return nodes.empty() ? Binding() : Binding(nodes.front());
}

PatternMatch handles_of(const code::Match& match) {
  PatternMatch made = {Handles::handle(*match.object), {}};
  for (const code::Binding& binding : match.bindings)
    made.bindings.emplace(binding.name, handles_of(binding));
  return made;
}

std::vector<PatternMatch> all_matches(const code::Pattern& pattern, const Node& root) {
  std::vector<PatternMatch> matches;
  for (const code::Match& match : pattern.find_in(Handles::object(root)).all)
    matches.push_back(handles_of(match));
  return matches;
}

// After a rewrite, for an object that stood at `index` in that field of `holder`.
Node successor_of(const Node& root, const Node& holder, int slot, std::size_t index,
                  std::size_t former_count) {
  code::Object& around = Handles::object(holder);
  if (&Handles::object(root) == &around) return root;
  const code::Objects now = around.list(slot);
  return now.size() == former_count ? Handles::handle(*now[index]) : holder;
}

}  // namespace

struct Pattern::Compiled {
  explicit Compiled(const code::TemplateSource& source)
      : to_find(source, code::BareNames::calls_and_locals, code::Reading::modelled),
        to_rewrite(source, code::BareNames::calls, code::Reading::modelled) {}

  code::Pattern to_find;
  code::Pattern to_rewrite;
};

Pattern::Pattern(std::string_view source)
    : compiled_(std::make_shared<const Compiled>(parse_template(source, "(pattern)"))) {}

std::optional<PatternMatch> Pattern::match(const Node& node) const {
  const std::optional<code::Match> found = compiled_->to_find.match(Handles::object(node));
  return found ? std::optional(handles_of(*found)) : std::nullopt;
}

std::vector<PatternMatch> Pattern::find(const Node& root) const {
  return all_matches(compiled_->to_find, root);
}

RewriteResult Pattern::rewrite(const Node& root, std::string_view replacement) const {
  // A faulty one is refused even where nothing matches.
  const code::Replacement checked(compiled_->to_rewrite, parse_template(replacement, "(replacement)"));
  return rewrite(root, [replacement](const PatternMatch& /*match*/) { return std::string(replacement); });
}

RewriteResult Pattern::rewrite(const Node& root, const Chooser& choose) const {
  const std::vector<PatternMatch> matches = all_matches(compiled_->to_rewrite, root);
  std::map<std::string, code::Replacement> replacements;
  std::vector<code::Candidate> candidates;
  for (const PatternMatch& match : matches) {
    const std::optional<std::string> text = choose(match);
    if (!text) continue;
    if (!replacements.contains(*text))
      replacements.try_emplace(*text, compiled_->to_rewrite, parse_template(*text, "(replacement)"));
    candidates.push_back({&Handles::object(match.node), &replacements.at(*text)});
  }
  // `choose` may have edited the tree.
  code::Object& searched = Handles::object(root);
  const Node whole = Handles::handle(searched.root());
  std::erase_if(candidates,
                [&](const code::Candidate& one) { return &one.object->root() != &Handles::object(whole); });

  const Node holder = Handles::handle(searched.parent ? *searched.parent : searched);
  const int slot = searched.slot;
  const code::Objects siblings = Handles::object(holder).list(slot);
  const auto index = static_cast<std::size_t>(std::ranges::find(siblings, &searched) - siblings.begin());
  const std::size_t count = siblings.size();

  const code::Rewritten outcome =
      code::rewrite_in_place(Handles::object(whole), candidates, code::Language::as_found);
  RewriteResult result = {successor_of(root, holder, slot, index, count), outcome.replaced(), {}};
  for (std::size_t number = 0; number < candidates.size(); ++number) {
    if (!outcome.reasons[number].empty())
      result.skipped.push_back({Handles::handle(*candidates[number].object), outcome.reasons[number]});
  }
  return result;
}

}  // namespace rubynode::ast
