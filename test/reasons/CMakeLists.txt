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

add_executable(patched_lexer patched_lexer.cpp patched.cpp)
target_include_directories(patched_lexer PRIVATE ${PROJECT_SOURCE_DIR}/src ${generated})
target_compile_options(patched_lexer PRIVATE -O0 -Wno-implicit-fallthrough)
target_link_libraries(patched_lexer PRIVATE rubynode GTest::gtest_main)
gtest_discover_tests(patched_lexer DISCOVERY_MODE PRE_TEST PROPERTIES LABELS cpp)
