find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# The *_test.cpp files of a folder make one program: test/api gives the target api_test.
file(GLOB_RECURSE cpp_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
if(NOT RUBYNODE_COMMAND)
  list(FILTER cpp_tests EXCLUDE REGEX ^fuzz/)
endif()
foreach(file IN LISTS cpp_tests)
  string(REGEX REPLACE "/.*" "_test" target ${file})
  if(NOT TARGET ${target})
    add_executable(${target} ${support_sources})
    target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE RUBYNODE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Optimising a test takes longer than running it.
    target_compile_options(${target} PRIVATE -O0)
    target_link_libraries(${target} PRIVATE rubynode GTest::gmock GTest::gtest_main rapidcheck)
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST
      PROPERTIES LABELS cpp TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
  endif()
  target_sources(${target} PRIVATE ${file})
endforeach()

# Each *_test.rb file is one test, which finds the command in $RUBYNODE. When the tests run, $RUBYNODE_RUBY
# overrides the cache variable of that name.
if(RUBYNODE_COMMAND)
  find_program(RUBYNODE_RUBY ruby REQUIRED DOC "The Ruby that runs the *_test.rb files")
  file(GLOB_RECURSE ruby_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.rb)
  if(RUBYNODE_SANITIZE)
    # Ruby cannot load a sanitized extension.
    list(FILTER ruby_tests EXCLUDE REGEX "^(ruby/|cli/(run|exec|irb)_)")
  else()
    add_subdirectory(${PROJECT_SOURCE_DIR}/src/ruby ${PROJECT_BINARY_DIR}/src/ruby)
    add_test(NAME docs/cpp_examples.rb WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND ${RUBYNODE_RUBY} -Itest test/docs/cpp_examples.rb ${CMAKE_CXX_COMPILER} $<TARGET_FILE:rubynode>)
  endif()
  foreach(file IN LISTS ruby_tests)
    add_test(NAME ${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND sh -c [[exec "${RUBYNODE_RUBY:-$0}" -Itest "$1"]] ${RUBYNODE_RUBY} test/${file})
    set_tests_properties(${file} PROPERTIES
      LABELS ruby TIMEOUT 600 ENVIRONMENT RUBYNODE=$<TARGET_FILE:rubynode_command>)
  endforeach()
endif()

add_subdirectory(reasons)
if(RUBYNODE_COMMAND)
  add_subdirectory(fuzz)
endif()
include(sanitize.cmake)
