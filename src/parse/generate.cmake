# Runs Bison, Flex and gperf whenever their inputs change, and adds what they write to the library.

find_package(BISON 3.8 REQUIRED)
find_package(FLEX 2.6 REQUIRED)
find_program(GPERF_EXECUTABLE gperf REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# An edit to an action leaves parse.hpp as it was, and then the lexer need not be compiled again.
add_custom_command(
  OUTPUT ${generated}/parse.cpp
  BYPRODUCTS ${generated}/parse.hpp ${generated}/tokens.def
  COMMAND ${BISON_EXECUTABLE} -Wall $<$<BOOL:${RUBYNODE_WERROR}>:-Werror> --header=${generated}/fresh_parse.hpp
          "-Dapi.header.include={\"parse.hpp\"}" -o ${generated}/parse.cpp ${PROJECT_SOURCE_DIR}/parse.y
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

set(generated_sources ${generated}/parse.cpp ${generated}/lexer.cpp ${generated}/keywords.cpp)
set_source_files_properties(${generated}/lexer.cpp PROPERTIES COMPILE_OPTIONS -Wno-implicit-fallthrough)
target_sources(rubynode PRIVATE ${generated_sources})
target_include_directories(rubynode SYSTEM PRIVATE ${generated})
