# Links the command statically if a test program runs when it is linked so. Some systems lack the static libraries,
# and with others a program links but dies at its start, or at its first thread or exception.

function(link_statically_if_it_runs target)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    return()
  endif()
  include(CheckCXXSourceRuns)
  set(CMAKE_REQUIRED_INCLUDES ${GMP_INCLUDE_DIR} ${RE2_INCLUDE_DIR})
  set(CMAKE_REQUIRED_LINK_OPTIONS -static LINKER:--gc-sections)
  set(CMAKE_REQUIRED_LIBRARIES gmp re2 yaml-cpp Threads::Threads)
  check_cxx_source_runs([[
    #include <gmp.h>
    #include <re2/re2.h>
    #include <iostream>
    #include <stdexcept>
    #include <thread>

    int main() {
      std::thread([] {
        try {
          throw std::runtime_error(gmp_version);
        } catch (const std::runtime_error& error) {
          std::cout << RE2::PartialMatch(error.what(), "[0-9]") << std::endl;
        }
      }).join();
    }]] STATIC_PROGRAM_RUNS)
  if(STATIC_PROGRAM_RUNS)
    target_link_options(${target} PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
  endif()
endfunction()
