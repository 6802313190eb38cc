#pragma once

#include <filesystem>
#include <string>

#include "cli/io/descriptor.hpp"

namespace rubynode::cli {

// A new file that is gone again unless it is moved. While one exists, a signal that would end the process
// waits.
class TemporaryFile {
 public:
  // Beside its target, because a rename cannot cross file systems. If that fails, it is not open, and errno
  // says why.
  explicit TemporaryFile(std::filesystem::path target);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  // False, with errno set, if it fails.
  bool replace_target();

 private:
  struct SignalDelay {
    SignalDelay();
    SignalDelay(const SignalDelay&) = delete;
    SignalDelay& operator=(const SignalDelay&) = delete;
    ~SignalDelay();
  };

  SignalDelay delay_;
  std::filesystem::path target_;
  std::string path_;
  Descriptor descriptor_;
  bool moved_ = false;
};

}  // namespace rubynode::cli
