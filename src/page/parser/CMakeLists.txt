# The playground's parser: parser.wasm, with no JavaScript of Emscripten's. `script/lab page` builds it.

add_executable(rubynode_page parser.cpp)
set_target_properties(rubynode_page PROPERTIES
  OUTPUT_NAME parser SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(rubynode_page PRIVATE rubynode rubynode_display)
# This only tells the linker that the page provides the function.
file(CONFIGURE OUTPUT imports.js CONTENT "mergeInto(LibraryManager.library, { ask_plain_ruby: function () {} });\n")
# The stack is ample: the library needs 256 KB on other machines.
target_link_options(rubynode_page PRIVATE
  -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB LINKER:--strip-all
  -sASSERTIONS=0 -sEXPORTED_FUNCTIONS=_open_inbox,_answer_inbox --js-library=${CMAKE_CURRENT_BINARY_DIR}/imports.js)

# The warnings are for the native build to give.
target_compile_options(rubynode PUBLIC -fwasm-exceptions -w)
set_target_properties(rubynode PROPERTIES POSITION_INDEPENDENT_CODE OFF)
get_target_property(sources rubynode SOURCES)
list(FILTER sources EXCLUDE REGEX "/src/(flow|code/match)/[^.]*[.]cpp$")
set_target_properties(rubynode PROPERTIES SOURCES "${sources}")

# Emscripten 3.1.6, which Debian 12 and Ubuntu 24.04 have, comes with libc++ 13, whose headers lack much of
# C++20. Those of libc++ 16 take their place, set to the ABI of Emscripten's compiled library.
if(EMSCRIPTEN_VERSION VERSION_LESS 3.1.50)
  find_path(LIBCXX_16_INCLUDE_DIR __config PATHS /usr/lib/llvm-16/include/c++/v1 NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH)
  if(NOT LIBCXX_16_INCLUDE_DIR)
    message(FATAL_ERROR "Emscripten ${EMSCRIPTEN_VERSION} needs the headers of libc++ 16 (libc++-16-dev in Debian). "
                        "Install them, or put Emscripten 3.1.50 or later in PATH.")
  endif()
  file(CONFIGURE OUTPUT libcxx/__config_site CONTENT [[
#define _LIBCPP_ABI_VERSION 2
#define _LIBCPP_ABI_NAMESPACE __2
#define _LIBCPP_HAS_MUSL_LIBC
#define _LIBCPP_HAS_NO_VENDOR_AVAILABILITY_ANNOTATIONS
#define _LIBCPP_ENABLE_ASSERTIONS_DEFAULT 0
]])
  target_sources(rubynode_page PRIVATE old_libcxx.cpp)
  set_source_files_properties(old_libcxx.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_options(rubynode PUBLIC -nostdinc++)
  target_include_directories(rubynode SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/libcxx ${LIBCXX_16_INCLUDE_DIR})
else()
  # The library hands them to `from_chars`, so the iterators of `array` and `string_view` must be pointers.
  file(CONFIGURE OUTPUT pointer_iterators.hpp CONTENT [[
#include <version>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
]])
  target_compile_options(rubynode PUBLIC -include${CMAKE_CURRENT_BINARY_DIR}/pointer_iterators.hpp)
endif()
