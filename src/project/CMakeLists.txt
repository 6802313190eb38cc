# A project's files and settings. Only the command links this, so it may use libraries.
find_path(YAML_CPP_INCLUDE_DIR yaml-cpp/parser.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rubynode_project STATIC ${sources})
set_target_properties(rubynode_project PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(rubynode_project PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(rubynode_project SYSTEM PRIVATE ${YAML_CPP_INCLUDE_DIR})
target_link_libraries(rubynode_project PUBLIC rubynode yaml-cpp)
