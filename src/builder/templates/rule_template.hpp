#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tree/document.hpp"

namespace rubynode::internal {

// The Ruby text of one `build.ruby` in the grammar (docs/rules.md). It is parsed once, with a local's name in
// the place of each `$A`, since that can stand wherever an expression, a name or a parameter can.
class RuleTemplate {
 public:
  using Parse = std::shared_ptr<Document> (*)(std::string, const ParseOptions&);

  // The template's top level, or one of its blocks, methods or classes.
  struct Scope {
    const Scope* outer;
    const NODE* node;
    // Its own locals, but for the parameters.
    std::vector<Symbol> locals = {};
    // The values that are its parameters.
    std::vector<std::size_t> binders = {};
  };

  // One place where a value's code goes.
  struct Site {
    std::size_t value;
    const Scope* scope;
    bool is_assigned;
  };

  RuleTemplate(std::string_view text, std::string_view file, int line, std::size_t value_count);

  // Called for each template in the program, before `main`.
  static const RuleTemplate& enlist(std::string_view text, std::string_view file, int line,
                                    std::size_t value_count);
  // Parses them all, the first time. Throws std::logic_error, with the place of each, if any is wrong.
  static void prepare_all(Parse parse);

  // Gives what is wrong with it, if anything.
  std::string prepare(Parse parse);
  // Null until it is prepared.
  [[nodiscard]] const NODE* root() const { return root_; }
  // It is only a block, `{ |x| x }`, which a call has yet to take.
  [[nodiscard]] bool is_block() const;
  // As in `parse.y:120`.
  [[nodiscard]] std::string place() const;
  [[nodiscard]] const std::string& placeholder(std::size_t value) const { return placeholders_[value]; }

  [[nodiscard]] const Scope& top() const { return scopes_.front(); }
  [[nodiscard]] const Scope& scope_of(const NODE& node) const;
  [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }

  // The value that a name of the parsed text stands for.
  static std::optional<std::size_t> value_named(Symbol name);
  // The same for a node that only reads such a name.
  static std::optional<std::size_t> value_read_by(const NODE* node);
  // Whether a name or a string has a placeholder in it, as `@$A` has.
  static bool has_placeholder(std::string_view text);
  static std::string filled(std::string_view text, const std::function<std::string(std::size_t)>& text_of);

 private:
  std::string name_placeholders();
  [[nodiscard]] std::string parsable_text() const;
  [[nodiscard]] std::string readable(std::string_view message) const;
  void survey(const NODE* node, Scope& scope);
  void survey_scope(const NODE& node, Scope& outer);
  void survey_name(const NODE& node, Scope& scope);

  std::string_view text_;
  std::string_view file_;
  int line_;
  std::size_t value_count_;

  // In the order of the values.
  std::vector<std::string> placeholders_;
  std::shared_ptr<Document> document_;
  const NODE* root_ = nullptr;
  std::deque<Scope> scopes_;
  std::vector<Site> sites_;
  std::string fault_;
};

}  // namespace rubynode::internal
