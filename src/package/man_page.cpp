#include "cli/program.hpp"
#include "package/usage.hpp"
#include "package/words.hpp"
#include "rubynode/version.hpp"

namespace rubynode::package {
namespace {

// Text that roff leaves as it is, so that examples can be pasted into a shell.
std::string roff(std::string_view text) {
  std::string result = text.starts_with('.') ? "\\&" : "";
  for (const char character : text) {
    switch (character) {
      case '\\': result += "\\e"; break;
      case '-': result += "\\-"; break;
      case '\'': result += "\\(aq"; break;
      case '`': result += "\\(ga"; break;
      case '^': result += "\\(ha"; break;
      case '~': result += "\\(ti"; break;
      default: result += character;
    }
  }
  return result;
}

std::string bold(std::string_view text) { return "\\fB" + roff(text) + "\\fR"; }
std::string italic(std::string_view text) { return "\\fI" + roff(text) + "\\fR"; }

std::string entries(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    std::vector<std::string> term;
    if (!option.names.empty()) term.push_back(bold(joined(option.names, ", ")));
    if (!option.placeholder.empty()) term.push_back(italic(option.placeholder));
    text += ".TP\n" + joined(term, " ") + '\n' + roff(option.help) + '\n';
  }
  return text;
}

std::string subsection(const Usage& command) {
  std::string text = ".SS " + roff(command.name) + '\n' + roff(command.summary) + ".\n.PP\n";
  text += bold("rubynode " + command.name) + " [" + italic("OPTIONS") + ']';
  for (const Option& operand : command.operands) {
    text += " [" + italic(operand.placeholder) + (operand.repeats ? " ...]" : "]");
  }
  text += '\n' + entries(command.operands) + entries(command.options) + ".PP\nExamples:\n.IP\n.EX\n";
  for (const std::string& example : command.examples) text += roff(example) + '\n';
  return text + ".EE\n";
}

}  // namespace

std::string man_page(const Program& program) {
  std::string text = ".TH RUBYNODE 1 \"\" \"rubynode " + std::string(version()) + "\" \"User Commands\"\n";
  text += ".SH NAME\nrubynode \\- " + roff(program.top.summary) + '\n';
  text += ".SH SYNOPSIS\n" + bold("rubynode") + ' ' + italic("COMMAND") + " [" + italic("OPTIONS") + "] [" +
          italic("OPERAND") + " ...]\n";
  text += ".SH OPTIONS\n" + entries(program.top.options) + ".SH COMMANDS\n";
  for (const Usage& command : program.commands) text += subsection(command);
  text += ".SH EXIT STATUS\n" + roff(cli::kExitStatuses) + '\n';
  return text + ".SH SEE ALSO\n.BR ruby (1),\nand the whole manual in\n.IR share/doc/rubynode .\n";
}

}  // namespace rubynode::package
