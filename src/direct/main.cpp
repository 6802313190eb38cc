// Compiles the automata of Bison and Flex to code. The build runs this; docs/architecture.md describes it.
//
//   rubynode_direct parser  parse.cpp parse.xml    OUTPUT
//   rubynode_direct scanner lexer.cpp lexer.tables OUTPUT
//
// If the input has something that this cannot compile, it says so, and OUTPUT only includes the stock code.

#include <fstream>
#include <iostream>
#include <sstream>

#include "direct/branches.hpp"
#include "direct/parser_writer.hpp"
#include "direct/scanner_writer.hpp"
#include "direct/text.hpp"

namespace rubynode::direct {
namespace {

std::string read_file(const std::string& path) {
  std::ostringstream text;
  if (!(text << std::ifstream(path, std::ios::binary).rdbuf()))
    throw std::runtime_error("cannot read " + path);
  return text.str();
}

std::string file_name(const std::string& path) { return path.substr(path.rfind('/') + 1); }

// Each `#line` that led back to the stock file now leads to the output.
std::string with_own_lines(std::string_view code, const std::string& stock_path,
                           const std::string& output_path) {
  std::string result;
  std::size_t number = 0;
  for (const std::string_view line : lines_of(code)) {
    ++number;
    const bool leads_back = line.starts_with("#line ") && line.ends_with(file_name(stock_path) + '"');
    result.append(leads_back ? expand("#line {} \"{}\"", number + 1, file_name(output_path))
                             : std::string(line)) += '\n';
  }
  return result;
}

void run(const std::string& part, const std::string& stock_path, const std::string& automaton_path,
         const std::string& output_path) {
  const std::string stock = read_file(stock_path);
  const std::string automaton = read_file(automaton_path);
  std::string code;
  try {
    if (part == "parser") {
      const BisonCode bison(stock);
      code = write_parser(LrAutomaton(automaton), bison);
    } else {
      const FlexCode flex(stock);
      code = write_scanner(Dfa(automaton), flex);
    }
    code = with_own_lines(code, stock_path, output_path);
  } catch (const Unsupported& reason) {
    std::cerr << "Using the stock " << part << ", which is slower: " << reason.what() << ".\n";
    code = expand("#include \"{}\"\n", file_name(stock_path));
  }
  if (!(std::ofstream(output_path, std::ios::binary) << code << std::flush)) {
    throw std::runtime_error("cannot write " + output_path);
  }
}

}  // namespace
}  // namespace rubynode::direct

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() != 4 || (words[0] != "parser" && words[0] != "scanner")) {
    std::cerr << "usage: rubynode_direct parser|scanner STOCK_CODE AUTOMATON OUTPUT\n";
    return 2;
  }
  try {
    rubynode::direct::run(words[0], words[1], words[2], words[3]);
  } catch (const std::exception& error) {
    std::cerr << "rubynode_direct: " << error.what() << '\n';
    return 1;
  }
}
