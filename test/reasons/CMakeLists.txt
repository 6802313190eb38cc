# A program whose lexer has the rules of added_rules.l before all others. Its scanner takes the place of the
# library's.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS added_rules.l ${PROJECT_SOURCE_DIR}/lexer.l)
file(READ added_rules.l rules)
file(READ ${PROJECT_SOURCE_DIR}/lexer.l lexer)
string(FIND "${lexer}" "\n<CALLED>" first_rule)
string(SUBSTRING "${lexer}" 0 ${first_rule} head)
string(SUBSTRING "${lexer}" ${first_rule} -1 tail)
file(CONFIGURE OUTPUT patched.l CONTENT "@head@\n@rules@@tail@" @ONLY)
add_custom_command(OUTPUT patched.cpp DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/patched.l
  COMMAND ${FLEX_EXECUTABLE} -o patched.cpp patched.l VERBATIM)

# In a direct-coded library, the scanner and its actions are one object.
file(GLOB actions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/lex/*.cpp)
add_executable(patched_lexer patched_lexer.cpp ${actions} ${generated}/keywords.cpp patched.cpp)
set_target_properties(patched_lexer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(patched_lexer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(patched_lexer PRIVATE ${PROJECT_SOURCE_DIR}/src ${generated})
target_compile_options(patched_lexer PRIVATE -O0 -Wno-implicit-fallthrough)
target_link_libraries(patched_lexer PRIVATE rubynode GTest::gtest_main)
gtest_discover_tests(patched_lexer DISCOVERY_MODE PRE_TEST PROPERTIES LABELS cpp)
