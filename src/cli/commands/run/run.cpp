#include <fcntl.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "api/access.hpp"
#include "cli/command.hpp"
#include "cli/format/errors.hpp"
#include "cli/io/read_file.hpp"
#include "cli/io/streams.hpp"
#include "parse/parse_document.hpp"
#include "rubynode/unparse.hpp"

namespace rubynode::cli {
namespace {

// run.rb, which says what it expects in ARGV.
constexpr std::string_view kLauncher =
#include "run.rb.inc"
    ;

// A descriptor that Ruby inherits, of a file that has no name and so cannot be left behind.
int nameless_file(std::string_view text) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  const bool written = file && std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
                       std::fflush(file.get()) == 0;
  const int descriptor = written ? fcntl(fileno(file.get()), F_DUPFD, STDERR_FILENO + 1) : -1;
  if (descriptor < 0) throw system_failure("temporary file", errno);
  return descriptor;
}

// Unlike /proc/self/exe, this is there in a bare chroot too.
std::string own_path() {
  return std::filesystem::canonical(reinterpret_cast<const char*>(getauxval(AT_EXECFN)));
}

// Ruby would put its loop over the lines of input around the launcher, not around the program.
bool asks_for_a_loop(std::string_view word) {
  const auto after_flags = word.find_first_not_of("acdlsUvwW0123456789", 1);
  return after_flags != std::string_view::npos && (word[after_flags] == 'n' || word[after_flags] == 'p');
}

// Ruby takes switches from a first line such as `#!/usr/bin/ruby -w`.
std::vector<std::string> shebang_switches(std::string_view source) {
  std::string_view line = source.substr(0, source.find_first_of("\r\n"));
  if (!line.starts_with("#!") || line.find("ruby") == std::string_view::npos) return {};
  line.remove_prefix(line.find("ruby"));
  std::vector<std::string> switches;
  for (auto at = line.find(" -"); at != std::string_view::npos; at = line.find(" -", at + 1)) {
    const std::string_view word = line.substr(at + 1, line.find_first_of(" \t", at + 1) - at - 1);
    // An editor's `-*-` ends them.
    if (word == "-" || word == "--" || word.starts_with("-*")) break;
    if (asks_for_a_loop(word)) {
      throw Failure("the #! line has " + std::string(word) +
                    ", but -n and -p cannot be used here; give the output of `rubynode lower` to Ruby");
    }
    switches.emplace_back(word);
  }
  return switches;
}

// Replaces this process, so that signals, the terminal and the exit status are Ruby's own.
[[noreturn]] void become(std::vector<std::string> command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words.front(), words.data());
  if (errno != ENOENT) throw system_failure("cannot run " + command.front(), errno);
  const bool searched = command.front().find('/') == std::string::npos;
  throw Failure("Ruby not found: there is no " + command.front() + (searched ? " in PATH" : "") +
                ". Install Ruby, or name one with --ruby PATH.");
}

class Run final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe("Run a program that may use ++ and --",
                       {"rubynode run count.rb", "rubynode run -e 'i = 0; p i++ while i < 3'",
                        "rubynode run --ruby /opt/ruby/bin/ruby app.rb --port 8080"});
    arguments.repeated({"-e", "CODE", "A line of the program; then every operand is an argument"}, code_);
    arguments.text({"--ruby", "PATH", "The Ruby to run it on (default: ruby in PATH)"}, ruby_);
    arguments.operands("FILE", "The program, or - for standard input, and then its arguments", operands_);
    arguments.end_options_at_first_operand();
  }

  Status run() override {
    if (code_.empty() && operands_.empty()) throw Failure("no program: give a file, -e CODE or -");
    const std::string name = code_.empty() ? operands_.front() : "-e";
    std::string source = code_.empty() ? read_file(name) : "";
    for (const std::string& line : code_) source.append(line).push_back('\n');

    const auto document = internal::parse_document(std::move(source), {.file = name});
    if (!document->diagnostics.empty()) {
      print_error(syntax_errors_text(*document));
      return Status::syntax_error;
    }

    const Tree tree = internal::Access::tree(document);
    const bool has_data = tree.data() && code_.empty();
    std::vector<std::string> command = shebang_switches(tree.source());
    command.insert(command.begin(), ruby_.value_or("ruby"));
    command.insert(command.end(), {"-e", std::string(kLauncher), "--"});
    command.insert(command.end(), operands_.begin() + (code_.empty() ? 1 : 0), operands_.end());
    command.insert(command.end(),
                   {name, std::to_string(nameless_file(lower(tree))), std::string(tree.encoding()),
                    has_data ? std::to_string(document->data.value_or(Range{}).size()) : "", own_path()});
    become(std::move(command));
  }

 private:
  std::vector<std::string> code_;
  std::optional<std::string> ruby_;
  std::vector<std::string> operands_;
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<Run>(); }

}  // namespace rubynode::cli
