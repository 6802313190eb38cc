#include "cli/io/git.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "cli/io/descriptor.hpp"

namespace rubynode::cli {
namespace {

struct GitAnswer {
  bool succeeded = false;
  std::string out;
  std::string errors;
};

struct Pipe {
  Descriptor reading;
  Descriptor writing;
};

[[noreturn]] void cannot_run_git(int error) {
  throw GitFailure("cannot run git: " + std::generic_category().message(error));
}

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) cannot_run_git(errno);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// In a hook, Git's variables describe the hook's repository, whichever folder we ask about.
std::vector<char*> environment_for_git() {
  constexpr std::string_view kLeftOut[] = {"GIT_DIR=",
                                           "GIT_WORK_TREE=",
                                           "GIT_INDEX_FILE=",
                                           "GIT_COMMON_DIR=",
                                           "GIT_LITERAL_PATHSPECS=",
                                           "GIT_GLOB_PATHSPECS=",
                                           "GIT_ICASE_PATHSPECS=",
                                           "GIT_NOGLOB_PATHSPECS=",
                                           "LC_ALL="};
  static std::string untranslated = "LC_ALL=C";
  std::vector<char*> variables = {untranslated.data()};
  for (char** variable = environ; *variable; ++variable) {
    const auto names_it = [&](std::string_view start) {
      return std::string_view(*variable).starts_with(start);
    };
    if (std::ranges::none_of(kLeftOut, names_it)) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

// Both at once, since Git would wait for ever on the one that is full.
void read_both(const Descriptor& out, const Descriptor& errors, GitAnswer& answer) {
  std::array<pollfd, 2> streams = {{{out.number(), POLLIN, 0}, {errors.number(), POLLIN, 0}}};
  std::array<char, 1U << 14U> buffer{};
  while (streams[0].fd >= 0 || streams[1].fd >= 0) {
    if (poll(streams.data(), streams.size(), -1) < 0) continue;
    for (pollfd& stream : streams) {
      if (stream.revents == 0) continue;
      const ssize_t count = read(stream.fd, buffer.data(), buffer.size());
      std::string& text = stream.fd == out.number() ? answer.out : answer.errors;
      if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
      if (count == 0 || (count < 0 && errno != EINTR)) stream.fd = -1;
    }
  }
}

GitAnswer ask_git(const std::string& folder, std::vector<std::string> words) {
  // A repository's settings may name a monitor to start, and reading files must not run their programs.
  words.insert(words.begin(), {"git", "-C", folder, "-c", "core.fsmonitor="});
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  Pipe out = open_pipe();
  Pipe errors = open_pipe();
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, out.writing.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, errors.writing.number(), STDERR_FILENO);
  pid_t git = 0;
  const int error =
      posix_spawnp(&git, "git", &streams, nullptr, arguments.data(), environment_for_git().data());
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) cannot_run_git(error);
  out.writing.close();
  errors.writing.close();

  GitAnswer answer;
  read_both(out.reading, errors.reading, answer);
  int status = 0;
  answer.succeeded = waitpid(git, &status, 0) == git && status == 0;
  return answer;
}

// Empty if there is none. Looking for it here saves starting Git for a folder that has nothing to do with it.
std::filesystem::path repository_around(std::filesystem::path folder) {
  while (!is_repository(folder)) {
    if (!folder.has_relative_path()) return {};
    folder = folder.parent_path();
  }
  return folder;
}

}  // namespace

bool is_repository(const std::string& folder) { return access((folder + "/.git").c_str(), F_OK) == 0; }

std::vector<std::string> ignored_below(const std::string& folder) {
  const std::filesystem::path path = folder;
  const std::filesystem::path top = repository_around(path);
  if (top.empty()) return {};
  // A folder that was named is read even if Git ignores it, or all that is in it, as `build/*` does.
  const std::filesystem::path any_file = "." / path.lexically_relative(top) / "any";
  if (top != path && ask_git(top, {"check-ignore", "--quiet", "--no-index", any_file}).succeeded) return {};

  const GitAnswer answer =
      ask_git(folder, {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  if (!answer.succeeded) {
    // Such as the `.git` of a submodule that was copied without its project.
    if (answer.errors.find("not a git repository") != std::string::npos) return {};
    throw GitFailure("git failed: " + answer.errors.substr(0, answer.errors.find('\n')));
  }
  std::vector<std::string> ignored;
  for (std::string_view rest = answer.out; !rest.empty();) {
    std::string_view name = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    if (name.ends_with('/')) name.remove_suffix(1);
    ignored.push_back(path / name);
  }
  return ignored;
}

}  // namespace rubynode::cli
