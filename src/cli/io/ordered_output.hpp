#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rubynode::cli {

// Prints what jobs on several threads produce in the order of their numbers, which count from 0. A job that
// is far ahead waits, so memory is bounded.
class OrderedOutput {
 public:
  struct Text {
    std::string out;
    std::string errors;
  };

  // `window` is how many jobs may finish before an earlier one.
  explicit OrderedOutput(std::size_t window);

  // Waits until all earlier jobs are printed, then prints a piece of its output.
  void print_part(std::size_t job, std::string_view out);
  void finish(std::size_t job, Text text);

  // Whether standard output takes nothing more.
  [[nodiscard]] bool closed();
  // Call when all jobs are finished. Throws Failure if a write failed.
  void end();

 private:
  using Clock = std::chrono::steady_clock;

  void print_now(std::string_view out, std::string_view errors);
  void show_progress();
  void hide_progress();

  std::mutex mutex_;
  std::condition_variable advanced_;
  // The first job that is not yet printed whole.
  std::size_t turn_ = 0;
  // Job n waits at n % size.
  std::vector<std::optional<Text>> finished_;
  bool closed_ = false;
  std::exception_ptr write_failure_;

  Clock::time_point progress_due_;
  bool progress_shown_ = false;
};

}  // namespace rubynode::cli
