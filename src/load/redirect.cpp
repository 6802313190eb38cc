#include "load/redirect.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <link.h>
#endif

#include <algorithm>
#include <atomic>
#include <cstdarg>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "load/expected_files.hpp"
#include "load/ruby_functions.hpp"
#include "load/state_lock.hpp"

namespace rubynode::load {
namespace {

constexpr RubyValue kAnyThread = 0;

// Not the native thread, which Ruby's threads may share and change.
RubyValue ruby_thread() { return ruby_native_thread_p() != 0 ? rb_thread_current() : kAnyThread; }

class Redirects {
 public:
  static Redirects& all() {
    // Never destroyed, because files are opened while the process ends.
    static auto* const redirects = new Redirects;  // NOLINT(*-avoid-non-const-global-variables)
    return *redirects;
  }

  void add(const char* path, int descriptor, RubyValue thread) {
    const auto lock = lock_state();
    waiting_.push_back({path, thread, descriptor});
    count_ = waiting_.size();
  }

  // The descriptor, or -1. Another thread must not get it: Ruby also opens a file just to see that it is
  // there.
  int take(const char* path) {
    if (count_ == 0) return -1;
    const auto lock = lock_state();
    const auto found = std::ranges::find_if(waiting_, [path](const Redirect& each) {
      return (each.thread == kAnyThread || each.thread == ruby_thread()) &&
             same_file(each.path.c_str(), path);
    });
    if (found == waiting_.end()) return -1;
    const int descriptor = found->descriptor;
    waiting_.erase(found);
    count_ = waiting_.size();
    return descriptor;
  }

 private:
  struct Redirect {
    std::string path;
    RubyValue thread;
    int descriptor;
  };

  static bool same_file(const char* left, const char* right) {
    struct stat one {};
    struct stat other {};
    return std::string_view(left) == right || (stat(left, &one) == 0 && stat(right, &other) == 0 &&
                                               one.st_dev == other.st_dev && one.st_ino == other.st_ino);
  }

  std::vector<Redirect> waiting_;
  std::atomic<std::size_t> count_ = 0;
};

#if defined(__linux__) && defined(__LP64__)

int redirecting_open(const char* path, int flags, ...) {  // NOLINT(cert-dcl50-cpp): as `open` is declared
  // Ruby opens sources without blocking. `File.read` does not, and so it gives the text as it was written.
  const bool is_source = (flags & (O_ACCMODE | O_NONBLOCK)) == (O_RDONLY | O_NONBLOCK);
  if (is_source) note_opening(path);
  if (const int descriptor = is_source ? Redirects::all().take(path) : -1; descriptor >= 0) return descriptor;
  va_list rest;
  va_start(rest, flags);
  const unsigned mode = (flags & (O_CREAT | O_DIRECTORY)) != 0 ? va_arg(rest, unsigned) : 0;  // or O_TMPFILE
  va_end(rest);
  return openat(AT_FDCWD, path, flags, mode);
}

// A loaded program or library. It calls other libraries through a table of addresses, which can be changed.
class LoadedObject {
 public:
  explicit LoadedObject(const dl_phdr_info& info)
      : base_(info.dlpi_addr), segments_(info.dlpi_phdr, info.dlpi_phnum) {}

  [[nodiscard]] bool holds(std::uintptr_t address, Elf64_Word segment_type) const {
    return std::ranges::any_of(segments_, [&](const Elf64_Phdr& segment) {
      return segment.p_type == segment_type && address - (base_ + segment.p_vaddr) < segment.p_memsz;
    });
  }

  [[nodiscard]] bool replace_open() const {
    const auto* const symbols = table<Elf64_Sym>(DT_SYMTAB);
    const auto* const names = table<char>(DT_STRTAB);
    bool replaced = false;
    for (const auto& [start, size] : {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)}) {
      for (const Elf64_Rela& entry :
           std::span(table<Elf64_Rela>(start), dynamic(size) / sizeof(Elf64_Rela))) {
        if (ELF64_R_SYM(entry.r_info) == 0) continue;
        const std::string_view name = names + symbols[ELF64_R_SYM(entry.r_info)].st_name;
        if (name != "open" && name != "open64") continue;
        if (!store_open(base_ + entry.r_offset)) return false;
        replaced = true;
      }
    }
    return replaced;
  }

 private:
  // NOLINTBEGIN(performance-no-int-to-ptr): ELF gives addresses as numbers
  [[nodiscard]] std::uintptr_t dynamic(Elf64_Sxword tag) const {
    const auto segment = std::ranges::find(segments_, Elf64_Word{PT_DYNAMIC}, &Elf64_Phdr::p_type);
    if (segment == segments_.end()) return 0;
    const auto* entry = reinterpret_cast<const Elf64_Dyn*>(base_ + segment->p_vaddr);
    while (entry->d_tag != DT_NULL && entry->d_tag != tag) ++entry;
    return entry->d_un.d_val;
  }

  // glibc has added the base to these addresses, and musl has not.
  template <typename Entry>
  [[nodiscard]] const Entry* table(Elf64_Sxword tag) const {
    const std::uintptr_t address = dynamic(tag);
    return reinterpret_cast<const Entry*>(address < base_ ? base_ + address : address);
  }

  [[nodiscard]] bool store_open(std::uintptr_t slot) const {
    const auto size = static_cast<std::uintptr_t>(getpagesize());
    const std::uintptr_t page = slot - slot % size;
    if (mprotect(reinterpret_cast<void*>(page), size, PROT_READ | PROT_WRITE) != 0) return false;
    *reinterpret_cast<decltype(&redirecting_open)*>(slot) = redirecting_open;
    if (holds(page + size - 1, PT_GNU_RELRO)) mprotect(reinterpret_cast<void*>(page), size, PROT_READ);
    return true;
  }
  // NOLINTEND(performance-no-int-to-ptr)

  std::uintptr_t base_;
  std::span<const Elf64_Phdr> segments_;
};

#endif

}  // namespace

void redirect(const std::string& path, int descriptor) {
  Redirects::all().add(path.c_str(), descriptor, ruby_thread());
}

bool withdraw_redirect(const std::string& path) {
  const int descriptor = Redirects::all().take(path.c_str());
  if (descriptor >= 0) close(descriptor);
  return descriptor >= 0;
}

bool take_over_open() {
#if defined(__linux__) && defined(__LP64__)
  const auto visit = [](dl_phdr_info* info, std::size_t /*size*/, void* /*data*/) {
    const LoadedObject object(*info);
    return object.holds(reinterpret_cast<std::uintptr_t>(rb_thread_current), PT_LOAD) && object.replace_open()
               ? 1
               : 0;
  };
  return dl_iterate_phdr(visit, nullptr) == 1;
#else
  return false;
#endif
}

}  // namespace rubynode::load
