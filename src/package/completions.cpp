#include "package/usage.hpp"
#include "package/words.hpp"

namespace rubynode::package {
namespace {

// One word for Bash or Zsh.
std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char character : text) word += character == '\'' ? "'\\''" : std::string(1, character);
  return word + '\'';
}

std::string fish_word(std::string_view text) { return '\'' + escaped(text, "\\'") + '\''; }

std::string bash_offer(const std::vector<std::string>& words) {
  return "mapfile -t COMPREPLY < <(compgen -W " + shell_word(joined(words, " ")) + " -- \"$word\")";
}

std::vector<std::string> option_names(const Usage& usage) {
  std::vector<std::string> names;
  for (const Option& option : usage.options)
    names.insert(names.end(), option.names.begin(), option.names.end());
  return names;
}

// Branches for "COMMAND PREVIOUS_WORD WORD". Where they offer nothing, Bash offers files.
std::string bash_branches(const Usage& command) {
  std::string text;
  for (const Option& option : command.options) {
    if (option.placeholder.empty()) continue;
    const std::string action = option.takes_path()      ? ":"
                               : option.choices.empty() ? "compopt +o default"
                                                        : bash_offer(option.choices);
    for (const std::string& name : option.names) {
      text += "    " + shell_word(command.name + ' ' + name + ' ') + "*) " + action + " ;;\n";
    }
  }
  return text + "    " + shell_word(command.name + ' ') + "*' -'*) " + bash_offer(option_names(command)) +
         " ;;\n";
}

std::string zsh_specifications(const Usage& usage) {
  std::string text;
  for (const Option& option : usage.options) {
    const std::string values = option.choices.empty() ? " " : '(' + joined(option.choices, " ") + ')';
    const std::string value =
        ':' + escaped(option.placeholder, ":") + ':' + (option.takes_path() ? "_files" : values);
    for (const std::string& name : option.names) {
      text +=
          " \\\n      " + shell_word((option.repeats ? "*" : "") + name + '[' + escaped(option.help, "\\[]") +
                                     ']' + (option.placeholder.empty() ? "" : value));
    }
  }
  return text;
}

std::string fish_options(const Usage& usage, const std::string& condition) {
  std::string text;
  for (const Option& option : usage.options) {
    text += "complete -c rubynode -n " + fish_word(condition);
    for (const std::string& name : option.names) {
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (!option.placeholder.empty()) text += option.takes_path() ? " -r" : " -x";
    if (!option.choices.empty()) text += " -a " + fish_word(joined(option.choices, " "));
    text += " -d " + fish_word(option.help) + '\n';
  }
  return text;
}

}  // namespace

std::string bash_completion(const Program& program) {
  std::vector<std::string> first_words = option_names(program.top);
  std::string branches;
  for (const Usage& command : program.commands) {
    first_words.push_back(command.name);
    branches += bash_branches(command);
  }
  return "_rubynode() {\n  local word=$2 previous=$3\n  COMPREPLY=()\n"
         "  if ((COMP_CWORD == 1)); then\n    " +
         bash_offer(first_words) + "\n    return\n  fi\n  case \"${COMP_WORDS[1]} $previous $word\" in\n" +
         branches + "  esac\n}\n\ncomplete -o default -F _rubynode rubynode\n";
}

std::string zsh_completion(const Program& program) {
  std::string commands;
  std::string branches;
  for (const Usage& command : program.commands) {
    commands += "  " + shell_word(command.name + ':' + command.summary) + '\n';
    branches += "  " + command.name + ")\n    _arguments" + zsh_specifications(command) +
                (command.operands.empty() ? "" : " \\\n      '*:file:_files'") + " ;;\n";
  }
  return "#compdef rubynode\n\nlocal -a names=(\n" + commands +
         ")\nif ((CURRENT == 2)); then\n    _arguments" + zsh_specifications(program.top) +
         " \\\n      ':command:{_describe command names}'\n  return\nfi\n\n"
         "shift words\n((CURRENT--))\ncase $words[1] in\n" +
         branches + "esac\n";
}

std::string fish_completion(const Program& program) {
  std::string text = fish_options(program.top, "__fish_use_subcommand");
  for (const Usage& command : program.commands) {
    text += "\ncomplete -c rubynode -n __fish_use_subcommand -f -a " + command.name + " -d " +
            fish_word(command.summary) + '\n';
    text += fish_options(command, "__fish_seen_subcommand_from " + command.name);
  }
  return text;
}

}  // namespace rubynode::package
