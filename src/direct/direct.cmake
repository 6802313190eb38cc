# Builds the back ends, and gives the library the direct-coded parser and scanner that they write.

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_executable(rubynode_direct ${sources})
set_target_properties(rubynode_direct PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(rubynode_direct PRIVATE ${PROJECT_SOURCE_DIR}/src)
# It runs once, so optimising it would take longer than it saves.
target_compile_options(rubynode_direct PRIVATE -O0)

add_custom_command(
  OUTPUT ${generated}/direct_parse.cpp
  COMMAND rubynode_direct parser parse.cpp parse.xml direct_parse.cpp
  DEPENDS rubynode_direct ${generated}/parse.cpp
  WORKING_DIRECTORY ${generated}
  COMMENT "Compiling Bison's automaton to code"
  VERBATIM)

add_custom_command(
  OUTPUT ${generated}/direct_lexer.cpp
  BYPRODUCTS ${generated}/lexer.tables ${generated}/lexer_without_tables.txt
  COMMAND ${FLEX_EXECUTABLE} --nowarn --tables-file=lexer.tables -o lexer_without_tables.txt
          ${PROJECT_SOURCE_DIR}/lexer.l
  COMMAND rubynode_direct scanner lexer.cpp lexer.tables direct_lexer.cpp
  DEPENDS rubynode_direct ${generated}/lexer.cpp
  WORKING_DIRECTORY ${generated}
  COMMENT "Compiling Flex's automaton to code"
  VERBATIM)

# Each comes last in the unit of its actions, so that it inlines them.
file(GLOB sources ${PROJECT_SOURCE_DIR}/src/context/*.cpp)
target_sources(rubynode PRIVATE
  ${generated}/direct_parse.cpp ${generated}/keywords.cpp ${generated}/direct_lexer.cpp)
set_source_files_properties(${sources} ${generated}/direct_parse.cpp PROPERTIES UNITY_GROUP builder)
set_source_files_properties(${generated}/keywords.cpp ${generated}/direct_lexer.cpp PROPERTIES UNITY_GROUP lex)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Both are mostly jumps, which the processor predicts better if they are direct and their targets lie apart.
  set(for_jumps -falign-functions=64 -falign-jumps=32:16 -falign-loops=32 --param=case-values-threshold=12)
  unit_options(rubynode lex ${for_jumps})
  # The parser is one huge function, in which these passes take a third of the compile and gain nothing.
  unit_options(rubynode builder ${for_jumps} -fno-gcse -fno-gcse-after-reload -fno-tree-vrp
    --param=sccvn-max-alias-queries-per-access=50 --param=dse-max-alias-queries-per-store=20)
endif()
