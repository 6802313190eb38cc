#include "cli/io/ordered_output.hpp"

#include <utility>

#include "cli/command.hpp"
#include "cli/io/streams.hpp"

namespace rubynode::cli {
namespace {

constexpr std::chrono::milliseconds kProgressDelay(500);
constexpr std::chrono::milliseconds kProgressInterval(100);

}  // namespace

OrderedOutput::OrderedOutput(std::size_t window)
    : finished_(window),
      progress_due_(errors_are_terminal() ? Clock::now() + kProgressDelay : Clock::time_point::max()) {}

void OrderedOutput::print_part(std::size_t job, std::string_view out) {
  std::unique_lock lock(mutex_);
  advanced_.wait(lock, [&] { return job == turn_; });
  print_now(out, {});
}

void OrderedOutput::finish(std::size_t job, Text text) {
  std::unique_lock lock(mutex_);
  advanced_.wait(lock, [&] { return job < turn_ + finished_.size(); });
  finished_[job % finished_.size()] = std::move(text);
  if (job != turn_) return;
  while (const std::optional<Text> next = std::exchange(finished_[turn_ % finished_.size()], std::nullopt)) {
    print_now(next->out, next->errors);
    ++turn_;
  }
  show_progress();
  advanced_.notify_all();
}

bool OrderedOutput::closed() {
  const std::lock_guard lock(mutex_);
  return closed_;
}

void OrderedOutput::end() {
  hide_progress();
  if (write_failure_) std::rethrow_exception(write_failure_);
}

void OrderedOutput::print_now(std::string_view out, std::string_view errors) {
  if (out.empty() && errors.empty()) return;
  if (progress_shown_ && (!errors.empty() || output_is_terminal())) hide_progress();
  try {
    closed_ = closed_ || !print(out);
  } catch (const Failure&) {
    closed_ = true;
    write_failure_ = std::current_exception();
  }
  print_error(errors);
}

void OrderedOutput::show_progress() {
  const Clock::time_point now = Clock::now();
  if (now < progress_due_ || turn_ < 2) return;
  progress_due_ = now + kProgressInterval;
  progress_shown_ = true;
  print_error('\r' + std::to_string(turn_) + " files so far");
}

void OrderedOutput::hide_progress() {
  if (std::exchange(progress_shown_, false)) print_error("\r\x1B[K");
}

}  // namespace rubynode::cli
