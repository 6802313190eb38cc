#include "load/memory_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace rubynode::load {

bool may_write(std::size_t size) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

int memory_file(std::string_view text) {
  constexpr const char* kFailure = "cannot hold the lowered text";
  if (!may_write(text.size())) throw std::system_error(EFBIG, std::generic_category(), kFailure);
#ifdef __linux__
  const int descriptor = memfd_create("lowered", MFD_CLOEXEC);
#else
  std::FILE* const file = std::tmpfile();
  const int descriptor = file ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;
  if (file) std::fclose(file);
#endif
  if (descriptor >= 0 && pwrite(descriptor, text.data(), text.size(), 0) == std::ssize(text))
    return descriptor;
  const int error = errno;
  close(descriptor);
  throw std::system_error(error, std::generic_category(), kFailure);
}

}  // namespace rubynode::load
