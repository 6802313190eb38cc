# Runs Bison, Flex and gperf whenever their inputs change, and adds what they write to the library.

find_package(BISON 3.8 REQUIRED)
find_package(FLEX 2.6 REQUIRED)
find_program(GPERF_EXECUTABLE gperf REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# AUTO spends the time to compile direct code only where speed is the point, and the back ends can run.
set(direct ${RUBYNODE_DIRECT})
if(direct STREQUAL AUTO)
  if(CMAKE_BUILD_TYPE MATCHES "^(Release|RelWithDebInfo)$" AND NOT CMAKE_CROSSCOMPILING)
    set(direct ON)
  else()
    set(direct OFF)
  endif()
endif()
if(direct)
  set(automaton ${generated}/parse.xml)
  set(report --xml=${automaton})
endif()

# An edit to an action leaves parse.hpp as it was, and then the lexer need not be compiled again.
add_custom_command(
  OUTPUT ${generated}/parse.cpp
  BYPRODUCTS ${generated}/parse.hpp ${generated}/tokens.def ${automaton}
  COMMAND ${BISON_EXECUTABLE} -Wall $<$<BOOL:${RUBYNODE_WERROR}>:-Werror> --header=${generated}/fresh_parse.hpp
          ${report} "-Dapi.header.include={\"parse.hpp\"}" -o ${generated}/parse.cpp ${PROJECT_SOURCE_DIR}/parse.y
  COMMAND ${CMAKE_COMMAND} -DDIRECTORY=${generated} -P ${CMAKE_CURRENT_LIST_DIR}/list_tokens.cmake
  DEPENDS ${PROJECT_SOURCE_DIR}/parse.y ${CMAKE_CURRENT_LIST_DIR}/list_tokens.cmake
  COMMENT "Generating the parser from parse.y"
  COMMAND_EXPAND_LISTS VERBATIM)

add_custom_command(
  OUTPUT ${generated}/lexer.cpp
  COMMAND ${FLEX_EXECUTABLE} -o ${generated}/lexer.cpp ${PROJECT_SOURCE_DIR}/lexer.l
  DEPENDS ${PROJECT_SOURCE_DIR}/lexer.l
  COMMENT "Generating the lexer from lexer.l"
  VERBATIM)

add_custom_command(
  OUTPUT ${generated}/keywords.cpp
  COMMAND ${GPERF_EXECUTABLE} --output-file=${generated}/keywords.cpp ${PROJECT_SOURCE_DIR}/defs/keywords
  DEPENDS ${PROJECT_SOURCE_DIR}/defs/keywords
  COMMENT "Generating the table of reserved words from defs/keywords"
  VERBATIM)

target_include_directories(rubynode SYSTEM PRIVATE ${generated})
if(direct)
  include(${PROJECT_SOURCE_DIR}/src/direct/direct.cmake)
else()
  set_source_files_properties(${generated}/lexer.cpp PROPERTIES COMPILE_OPTIONS -Wno-implicit-fallthrough)
  target_sources(rubynode PRIVATE ${generated}/parse.cpp ${generated}/lexer.cpp ${generated}/keywords.cpp)
endif()
