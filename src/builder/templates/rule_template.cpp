#include "builder/templates/rule_template.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "base/ascii.hpp"
#include "builder/templates/loose_ends.hpp"
#include "tree/views.hpp"
#include "tree/walk.hpp"

namespace rubynode::internal {
namespace {

// The second value's name is `__placeholder1__`.
constexpr std::string_view kMarkerStart = "__placeholder";
constexpr std::string_view kMarkerEnd = "__";
// This bounds the recursion of all that follows a template's tree.
constexpr std::size_t kMostTemplateNodes = 500;

std::string marker(std::size_t value) {
  return std::string(kMarkerStart).append(std::to_string(value)).append(kMarkerEnd);
}

std::deque<RuleTemplate>& all_templates() {
  static std::deque<RuleTemplate> templates;
  return templates;
}

// Gives the text with each `$NAME` replaced, and each `\$NAME` as the global that it means.
template <typename Replace>
std::string with_placeholders_replaced(std::string_view text, Replace replace) {
  std::string result;
  for (std::size_t dollar = 0; (dollar = text.find('$')) != text.npos;) {
    std::size_t end = dollar + 1;
    while (end < text.size() && is_word_char(text[end])) ++end;
    const std::string_view name = text.substr(dollar, end - dollar);
    const bool is_placeholder =
        name.size() > 1 && is_upper(name[1]) &&
        std::ranges::all_of(name.substr(1), [](char c) { return is_upper(c) || is_digit(c) || c == '_'; });
    const bool is_escaped = is_placeholder && text.substr(0, dollar).ends_with('\\');
    result.append(text.substr(0, dollar - (is_escaped ? 1 : 0)));
    result.append(is_placeholder && !is_escaped ? replace(name) : std::string(name));
    text.remove_prefix(end);
  }
  return result.append(text);
}

// The right place in a program, or the right name for a placeholder, would mend these.
bool depends_on_use(const Problem& problem) {
  return problem.error == Error::jump_outside_loop || problem.error == Error::retry_outside_rescue ||
         problem.error == Error::yield_outside_method || problem.error == Error::nothing_to_forward ||
         problem.error == Error::lower_case_class_name || problem.error == Error::refused_form;
}

}  // namespace

RuleTemplate::RuleTemplate(std::string_view text, std::string_view file, int line, std::size_t value_count)
    : text_(text), file_(file.substr(file.rfind('/') + 1)), line_(line), value_count_(value_count) {}

const RuleTemplate& RuleTemplate::enlist(std::string_view text, std::string_view file, int line,
                                         std::size_t value_count) {
  return all_templates().emplace_back(text, file, line, value_count);
}

void RuleTemplate::prepare_all(Parse parse) {
  // Parsing a template comes here again.
  thread_local bool is_preparing = false;
  if (all_templates().empty() || is_preparing) return;
  static const std::string faults = [parse] {
    is_preparing = true;
    std::string all;
    for (RuleTemplate& each : all_templates()) {
      const std::string fault = each.prepare(parse);
      const std::string message = each.place() + ": the template is wrong: " + fault;
      if (!fault.empty() && all.find(message) == all.npos)
        all.append(all.empty() ? "" : "; ").append(message);
    }
    is_preparing = false;
    return all;
  }();
  if (!faults.empty()) throw std::logic_error(faults);
}

std::string RuleTemplate::prepare(Parse parse) {
  if (std::string fault = name_placeholders(); !fault.empty()) return fault;
  ParseOptions options = {.strict = true};
  for (std::size_t value = 0; value < value_count_; ++value) options.locals.push_back(marker(value));
  document_ = parse(parsable_text(), options);
  for (const Problem& problem : document_->diagnostics.problems()) {
    if (!depends_on_use(problem)) return readable(problem.message);
  }
  std::size_t size = 0;
  walk(document_->root, [&size](const NODE& /*node*/) { ++size; });
  if (size == 0) return "it is empty";
  if (size > kMostTemplateNodes) return "it has more than " + std::to_string(kMostTemplateNodes) + " nodes";
  if (document_->begin_blocks) return "it cannot have a BEGIN block";
  if (is_block() && !is(unwrap_statement(document_->root), NODE_ITER)) return "nothing can follow its block";

  survey(document_->root, scopes_.emplace_back(Scope{nullptr, nullptr}));
  if (fault_.empty()) root_ = document_->root;
  return fault_;
}

std::string RuleTemplate::name_placeholders() {
  with_placeholders_replaced(text_, [this](std::string_view name) {
    if (std::ranges::count(placeholders_, name) == 0) placeholders_.emplace_back(name);
    return std::string();
  });
  if (placeholders_.size() != value_count_) {
    return "it has " + std::to_string(placeholders_.size()) + " different placeholders, but is given " +
           std::to_string(value_count_) + (value_count_ == 1 ? " value" : " values");
  }
  if (std::ranges::none_of(placeholders_, [](const std::string& name) { return name.size() == 2; }))
    return "";
  std::ranges::sort(placeholders_);
  for (std::size_t value = 0; value < value_count_; ++value) {
    if (placeholders_[value] != std::string{'$', static_cast<char>('A' + value)})
      return "call its placeholders $A, $B and so on, or give all of them longer names";
  }
  return "";
}

std::string RuleTemplate::parsable_text() const {
  return (is_block() ? "call " : "") + with_placeholders_replaced(text_, [this](std::string_view name) {
           return marker(
               static_cast<std::size_t>(std::ranges::find(placeholders_, name) - placeholders_.begin()));
         });
}

std::string RuleTemplate::readable(std::string_view message) const {
  return filled(message, [this](std::size_t value) { return placeholders_[value]; });
}

bool RuleTemplate::is_block() const { return text_.starts_with("{ |") || text_.starts_with("{|"); }

std::string RuleTemplate::place() const { return std::string(file_) + ':' + std::to_string(line_); }

const RuleTemplate::Scope& RuleTemplate::scope_of(const NODE& node) const {
  return *std::ranges::find(scopes_, &node, &Scope::node);
}

void RuleTemplate::survey(const NODE* node, Scope& scope) {
  if (!node) return;
  if (is_block_scope(node) || node->type == NODE_SCOPE) return survey_scope(*node, scope);
  if (node->type == NODE_MATCH_ASGN) fault_ = "the local of a named group cannot be made fresh";
  if (is_any<NODE_ITPARAM, NODE_NUMPARAMS>(node)) fault_ = "give its blocks' parameters names";
  survey_name(*node, scope);
  for (const NODE* const child : ChildNodes(*node)) survey(child, scope);
}

void RuleTemplate::survey_scope(const NODE& node, Scope& outer) {
  Scope& scope = scopes_.emplace_back(Scope{&outer, &node});
  const bool is_block = node.type != NODE_SCOPE;
  const Parameters parameters = is_block ? BlockLiteral(node).parameters() : Parameters::of_method(&node);
  if (is_block) survey(BlockLiteral(node).call(), outer);
  if (parameters.are_implicit()) survey(parameters.node(), scope);
  for (std::vector<Parameters> pending = {parameters}; !pending.empty();) {
    const Parameters list = pending.back();
    pending.pop_back();
    list.each([&](const Parameter& item) {
      if (item.kind == Parameter::Kind::destructured) return pending.push_back(Parameters::of(item.node));
      if (const auto value = value_named(item.name)) {
        scope.binders.push_back(*value);
        sites_.push_back({*value, &scope, false});
      } else if (item.kind == Parameter::Kind::keyword) {
        fault_ = "a keyword parameter cannot be made fresh; take its name from a placeholder";
      }
      survey(item.default_value, scope);
    });
  }
  survey(is_block ? BlockLiteral(node).body() : MethodScope(&node).body(), scope);
}

void RuleTemplate::survey_name(const NODE& node, Scope& scope) {
  const bool is_write = is_local_write(&node);
  const Symbol name = is_write ? node.u1.symbol() : node.type == NODE_FCALL ? node.u2.symbol() : nullptr;
  if (const auto value = name ? value_named(name) : value_read_by(&node))
    return sites_.push_back({*value, &scope, is_write});
  if (!is_write || node.type == NODE_DASGN || has_placeholder(name->text)) return;
  // A `lasgn` in a block sets a local that has been met outside it.
  if (node.type == NODE_DASGN_CURR || !is_block_scope(scope.node)) scope.locals.push_back(name);
}

std::optional<std::size_t> RuleTemplate::value_named(Symbol name) {
  if (!name || !name->text.starts_with(kMarkerStart)) return std::nullopt;
  std::size_t value = 0;
  std::from_chars(name->text.data() + kMarkerStart.size(), name->text.data() + name->text.size(), value);
  return name->text == marker(value) ? std::optional(value) : std::nullopt;
}

std::optional<std::size_t> RuleTemplate::value_read_by(const NODE* node) {
  return is_local_read(node) || is(node, NODE_VCALL) ? value_named(name_used_by(*node)) : std::nullopt;
}

bool RuleTemplate::has_placeholder(std::string_view text) { return text.find(kMarkerStart) != text.npos; }

std::string RuleTemplate::filled(std::string_view text,
                                 const std::function<std::string(std::size_t)>& text_of) {
  std::string result;
  for (std::size_t start = 0; (start = text.find(kMarkerStart)) != text.npos;) {
    std::size_t value = 0;
    std::from_chars(text.data() + start + kMarkerStart.size(), text.data() + text.size(), value);
    result.append(text.substr(0, start)).append(text_of(value));
    text.remove_prefix(std::min(start + marker(value).size(), text.size()));
  }
  return result.append(text);
}

}  // namespace rubynode::internal
