#include "reasons/rescan.hpp"

#include <string>

#include "lex/scanner.hpp"

namespace rubynode::internal {

Reading rescan(const Trial& trial) {
  const Situation& situation = trial.situation;
  Document document(trial.behind + std::string(trial.text), "", 1);
  document.source.set_encoding(trial.encoding);
  Scopes scopes;
  if (situation.is_local) scopes.declare(document.symbols.intern(trial.name, trial.encoding));

  LexContext lex;
  lex.restore(situation.state, situation.begins_statement, situation.frame);
  Scanner scanner(document, lex, scopes, situation.strict);
  scanner.start_at(trial.behind == ' ' ? 0 : 1);
  if (situation.follows_assignable) scanner.assume_assignable_before(1);

  const Token token = scanner.advance();
  return {token_name(token), scanner.location().size(), situation.state, lex.state()};
}

}  // namespace rubynode::internal
