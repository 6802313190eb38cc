#include "load/memory_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace rubynode::load {

int memory_file(std::string_view text) {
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
  throw std::system_error(error, std::generic_category(), "cannot hold the lowered text");
}

}  // namespace rubynode::load
