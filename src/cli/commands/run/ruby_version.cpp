#include "cli/commands/run/ruby_version.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "cli/io/descriptor.hpp"
#include "load/lowering.hpp"

namespace rubynode::cli {

RubyVersion version_of_ruby(std::string ruby) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return kDefaultRubyVersion;
  const Descriptor reading(ends[0]);

  std::string option = "--version";
  const std::array<char*, 3> words = {ruby.data(), option.data(), nullptr};
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t process = 0;
  const bool started = posix_spawnp(&process, ruby.c_str(), &streams, nullptr, words.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&streams);
  close(ends[1]);
  if (!started) return kDefaultRubyVersion;

  std::string answer;
  std::array<char, 256> buffer{};
  for (ssize_t count = 0; (count = read(reading.number(), buffer.data(), buffer.size())) > 0;)
    answer.append(buffer.data(), static_cast<std::size_t>(count));
  waitpid(process, nullptr, 0);
  // "ruby 3.1.2p20 (2022-04-12 ..."
  return load::target_for(answer.substr(answer.find(' ') + 1));
}

}  // namespace rubynode::cli
