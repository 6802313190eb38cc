find_package(CLI11 REQUIRED)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
find_path(GMP_INCLUDE_DIR gmp.h REQUIRED)
find_path(RE2_INCLUDE_DIR re2/re2.h REQUIRED)

# src/package links the commands too.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER command_sources EXCLUDE REGEX "/(main|native/[a-z]+)[.]cpp$")
add_library(rubynode_commands OBJECT ${command_sources})
set_target_properties(rubynode_commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
group_in_unit(commands ${command_sources} ../project/*.cpp ../display/*.cpp)
if(NOT few_units)
  group_in_unit(project ../project/*.cpp)
  group_in_unit(display ../display/*.cpp)
  group_in_unit(dispatch dispatch.cpp)
  group_in_unit(lint commands/lint/*.cpp)
  group_in_unit(lsp commands/lsp/*.cpp)
endif()
target_compile_options(rubynode_commands PRIVATE ${light_optimization})
target_include_directories(rubynode_commands SYSTEM PRIVATE ${DTL_INCLUDE_DIR} ${GMP_INCLUDE_DIR} ${RE2_INCLUDE_DIR})
target_link_libraries(rubynode_commands PRIVATE rubynode_project rubynode_display CLI11::CLI11)
# They take only the library's headers, so that they can compile while its parser is being generated.
target_include_directories(rubynode_commands
  PUBLIC ${PROJECT_SOURCE_DIR}/src $<TARGET_PROPERTY:rubynode,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(rubynode_commands INTERFACE rubynode rubynode_load rubynode_trace rubynode_carried gmp re2)
# dtl and RapidJSON each have a template with an error, in a member that nothing uses.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
  target_compile_options(rubynode_commands PRIVATE -Wno-template-body)
endif()

# `explain --trace` has a copy of the parser, in which speed matters less than the time to compile it.
add_library(rubynode_trace STATIC ../parse/trace/traced_parser.cpp)
target_include_directories(rubynode_trace PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(rubynode_trace SYSTEM PRIVATE ${generated})
target_compile_options(rubynode_trace PRIVATE -O1)
set_target_properties(rubynode_trace PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(rubynode_trace PUBLIC rubynode)

add_executable(rubynode_command main.cpp)
set_target_properties(rubynode_command PROPERTIES
  OUTPUT_NAME rubynode RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(rubynode_command PRIVATE rubynode_commands)
# The first parse checks every template of the grammar, so a wrong one fails the build.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET rubynode_command POST_BUILD COMMAND rubynode_command unparse -e "#" VERBATIM)
endif()

# Loading shared libraries takes longer than checking a small file.
option(RUBYNODE_STATIC "Link the command statically, where that is possible" ON)
if(RUBYNODE_STATIC AND NOT RUBYNODE_SANITIZE)
  include(link_statically.cmake)
  link_statically_if_it_runs(rubynode_command)
endif()

if(few_units)
  include(CheckLinkerFlag)
  set(sections ${CMAKE_CURRENT_SOURCE_DIR}/sections.ld)
  # The answer is cached, and these may choose another linker.
  string(MD5 linker "${CMAKE_EXE_LINKER_FLAGS} ${CMAKE_CXX_FLAGS} ${CMAKE_LINKER_TYPE}")
  check_linker_flag(CXX -T${sections} INSERTS_SECTIONS_${linker})
  if(INSERTS_SECTIONS_${linker})
    target_link_options(rubynode_command PRIVATE -T${sections})
    set_property(TARGET rubynode_command APPEND PROPERTY LINK_DEPENDS ${sections})
  endif()
endif()

add_subdirectory(commands/run/native)

include(commands/explore/page.cmake)
