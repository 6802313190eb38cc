cmake_minimum_required(VERSION 3.21)
project(rubynode VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Ruby's syntax as NODE trees")

option(RUBYNODE_COMMAND "Build the rubynode command" ${PROJECT_IS_TOP_LEVEL})
option(RUBYNODE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RUBYNODE_INSTALL "Add the rules for installing" ${PROJECT_IS_TOP_LEVEL})
option(RUBYNODE_PLAYGROUND "With Emscripten, build the playground's parser in place of the command" OFF)
option(RUBYNODE_WERROR "Treat compiler warnings as errors" OFF)
set(RUBYNODE_DIRECT AUTO CACHE STRING "Compile the automata to code: ON, OFF, or AUTO for optimised builds")
set(RUBYNODE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra $<$<BOOL:${RUBYNODE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12[.]")
  add_compile_options(-Wno-restrict) # false alarms inside std::string: GCC bug 105329
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference) # false alarms on ranges that a temporary view gives
endif()
# So that the linker can drop the functions that the command does not use.
add_compile_options($<$<CONFIG:Release>:-ffunction-sections>)
if(RUBYNODE_SANITIZE)
  add_compile_options(-fsanitize=${RUBYNODE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${RUBYNODE_SANITIZE})
endif()

find_package(Threads REQUIRED)
include(src/base/units.cmake)

# The library uses the standard library alone, so that the gem builds with only a compiler.
add_library(rubynode STATIC)
set_target_properties(rubynode PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(layer IN ITEMS code flow base tree context lex builder warnings parse reasons dump api unparse)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${layer}/*.cpp)
  list(FILTER sources EXCLUDE REGEX /parse/trace/[^/]*$)
  target_sources(rubynode PRIVATE ${sources})
  group_in_unit(${layer} ${sources})
endforeach()
if(few_units)
  group_in_unit(code src/code/*.cpp src/flow/*.cpp)
  group_in_unit(builder src/base/*.cpp src/context/*.cpp)
  group_in_unit(trees src/tree/*.cpp src/builder/templates/*.cpp src/warnings/*.cpp src/parse/*.cpp
    src/reasons/*.cpp src/dump/*.cpp src/api/*.cpp src/unparse/*.cpp)
  unit_options(rubynode code ${light_optimization})
  unit_options(rubynode trees ${light_optimization})
else()
  # Of their layer only those in to_nodes use the builder, so an experiment in it recompiles little else.
  foreach(part IN ITEMS to_nodes write match names)
    group_in_unit(code_${part} src/code/${part}/*.cpp)
  endforeach()
endif()
# It differs for each experiment.
set_source_files_properties(src/base/experiments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(rubynode::rubynode ALIAS rubynode)
target_compile_features(rubynode PUBLIC cxx_std_20)
target_include_directories(rubynode PRIVATE src
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/defs>)
target_link_libraries(rubynode PUBLIC Threads::Threads)
# Position-independent, for shared objects that embed it; the flag keeps its functions inlinable.
set_target_properties(rubynode PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(rubynode PRIVATE -fno-semantic-interposition)
# GCC would copy a List or a Word through memory as one vector, and that load waits for two stores.
target_compile_options(rubynode PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
set_source_files_properties(src/api/version.cpp PROPERTIES
  COMPILE_DEFINITIONS RUBYNODE_VERSION="${PROJECT_VERSION}")
include(src/parse/generate.cmake)

if(RUBYNODE_COMMAND)
  add_subdirectory(src/load)
  add_subdirectory(src/project)
  add_subdirectory(src/display)
  add_subdirectory(src/cli)
endif()

if(RUBYNODE_PLAYGROUND)
  add_subdirectory(src/display)
  add_subdirectory(src/page/parser)
endif()

if(RUBYNODE_INSTALL)
  add_subdirectory(src/package)
endif()

if(RUBYNODE_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
