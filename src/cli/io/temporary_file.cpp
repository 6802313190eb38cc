#include "cli/io/temporary_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <utility>

namespace rubynode::cli {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<int> delays = 0;          // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
std::atomic<int> waiting_signal = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

[[noreturn]] void end_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  // The first process of a container survives that.
  constexpr int kSignalled = 128;
  _exit(kSignalled + signal);
}

void note_signal(int signal) {
  waiting_signal = signal;
  if (delays == 0) end_by(signal);
}

void end_delay() {
  if (--delays == 0 && waiting_signal != 0) end_by(waiting_signal);
}

void catch_ending_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = note_signal;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    sigaction(signal, &action, nullptr);
  }
  // A write beyond `ulimit -f` then fails, as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

TemporaryFile::SignalDelay::SignalDelay() {
  static std::once_flag caught;
  std::call_once(caught, catch_ending_signals);
  ++delays;
  if (waiting_signal == 0) return;
  // No file is begun after the signal. The thread that finishes the last one ends the process.
  end_delay();
  while (true) pause();
}

TemporaryFile::SignalDelay::~SignalDelay() { end_delay(); }

TemporaryFile::TemporaryFile(std::filesystem::path target)
    : target_(std::move(target)),
      path_(target_.parent_path() / ".rubynode-XXXXXX"),
      descriptor_(mkostemp(path_.data(), O_CLOEXEC)) {}

TemporaryFile::~TemporaryFile() {
  if (descriptor_.is_open() && !moved_) unlink(path_.c_str());
}

bool TemporaryFile::replace_target() {
  moved_ = std::rename(path_.c_str(), target_.c_str()) == 0;
  return moved_;
}

}  // namespace rubynode::cli
