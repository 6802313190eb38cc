#pragma once

#include <pthread.h>

#include <mutex>

namespace rubynode::load {

// Guards all that the loader's threads share. Ruby opens files without its own lock, so another thread may
// fork meanwhile, and the child must not find this one taken.
[[nodiscard]] inline std::unique_lock<std::mutex> lock_state() {
  // Never destroyed, because files are opened while the process ends.
  static auto* const mutex = new std::mutex;  // NOLINT(*-avoid-non-const-global-variables)
  [[maybe_unused]] static const int registered =
      pthread_atfork([] { mutex->lock(); }, [] { mutex->unlock(); }, [] { mutex->unlock(); });
  return std::unique_lock(*mutex);
}

}  // namespace rubynode::load
