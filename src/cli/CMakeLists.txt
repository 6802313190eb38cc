find_package(CLI11 REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)
find_path(GMP_INCLUDE_DIR gmp.h REQUIRED)

file(GLOB command_sources CONFIGURE_DEPENDS *.cpp)
add_executable(rubynode_command ${command_sources})
set_target_properties(rubynode_command PROPERTIES
  OUTPUT_NAME rubynode RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# One unit for CLI11 and one for all the rest, as with the library's layers.
set_target_properties(rubynode_command PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(rubynode_command PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(rubynode_command SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR} ${GMP_INCLUDE_DIR})
target_link_libraries(rubynode_command PRIVATE rubynode CLI11::CLI11 gmp)

# Loading shared libraries takes longer than checking a small file. Not every system has the static ones.
option(RUBYNODE_STATIC "Link the command statically, where that is possible" ON)
if(RUBYNODE_STATIC AND NOT RUBYNODE_SANITIZE)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static;-lgmp;LINKER:--gc-sections" CAN_LINK_STATICALLY)
  if(CAN_LINK_STATICALLY)
    target_link_options(rubynode_command PRIVATE -static LINKER:--gc-sections)
  endif()
endif()

# `run` carries its Ruby inside the binary, as a raw string literal. The gem's loader goes in a module of its
# own, because the program may load the gem too.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS run.rb ../ruby/lib/rubynode/loader.rb)
file(READ ../ruby/lib/rubynode/loader.rb loader)
file(READ run.rb launcher)
string(REPLACE "# frozen_string_literal: true\n" "" launcher "module RubyNodeRun\n${loader}end\n${launcher}")
file(CONFIGURE OUTPUT run.rb.inc CONTENT "R\"ruby(@launcher@)ruby\"" @ONLY)
target_include_directories(rubynode_command PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
