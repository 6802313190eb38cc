# The target `sanitize` runs the C++ tests under ASan and UBSan. Only the library is compiled again: the
# tests' objects are reused, because compiling them takes most of a build's time.

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

add_library(rubynode_sanitized OBJECT EXCLUDE_FROM_ALL)
foreach(property IN ITEMS UNITY_BUILD UNITY_BUILD_MODE INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
  get_property(value TARGET rubynode PROPERTY ${property})
  set_property(TARGET rubynode_sanitized PROPERTY ${property} ${value})
endforeach()
get_target_property(sources rubynode SOURCES)
foreach(source IN LISTS sources)
  target_sources(rubynode_sanitized PRIVATE ${source})
  foreach(property IN ITEMS UNITY_GROUP COMPILE_DEFINITIONS)
    get_property(value SOURCE ${source} TARGET_DIRECTORY rubynode PROPERTY ${property})
    set_property(SOURCE ${source} PROPERTY ${property} ${value})
  endforeach()
endforeach()
# Optimising with the checks in place takes longer than the tests do. The real build gives the warnings.
target_compile_options(rubynode_sanitized PRIVATE ${sanitizers} -O0 -g1 -w -UNDEBUG -D_GLIBCXX_ASSERTIONS)
# Both use the generated sources, which only one may make.
add_dependencies(rubynode_sanitized rubynode)

add_custom_target(sanitize)
get_directory_property(tests BUILDSYSTEM_TARGETS)
list(FILTER tests INCLUDE REGEX "_test$")
foreach(test IN LISTS tests)
  # The library comes first, so that the linker keeps its copy of an inline function.
  add_executable(${test}_sanitized EXCLUDE_FROM_ALL $<TARGET_OBJECTS:rubynode_sanitized> $<TARGET_OBJECTS:${test}>)
  get_target_property(libraries ${test} LINK_LIBRARIES)
  target_link_libraries(${test}_sanitized PRIVATE ${libraries})
  target_link_options(${test}_sanitized PRIVATE ${sanitizers})
  # Left out are the tests on very deep trees and on all of Ruby's library, which would take minutes.
  add_custom_target(sanitize_${test} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E env RC_PARAMS=seed=1 $<TARGET_FILE:${test}_sanitized> --gtest_brief=1
            --gtest_filter=-*Deep*:*AnyDepth:Library.*
    COMMENT "Running ${test} under ASan and UBSan")
  add_dependencies(sanitize sanitize_${test})
endforeach()
