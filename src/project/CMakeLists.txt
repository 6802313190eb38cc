# A project's files and settings. Only the command compiles this, so it may use libraries.
find_path(YAML_CPP_INCLUDE_DIR yaml-cpp/parser.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rubynode_project INTERFACE)
target_sources(rubynode_project INTERFACE ${sources})
target_include_directories(rubynode_project SYSTEM INTERFACE ${YAML_CPP_INCLUDE_DIR})
target_link_libraries(rubynode_project INTERFACE yaml-cpp)
