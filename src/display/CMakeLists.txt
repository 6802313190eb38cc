# What the command, the language server and the playground all show. Each compiles it with its own sources.
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/writer.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(rapidjson ${RAPIDJSON_INCLUDE_DIR})
if(EMSCRIPTEN)
  # It must not see the system's other headers.
  set(rapidjson ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(COPY ${RAPIDJSON_INCLUDE_DIR}/rapidjson DESTINATION ${rapidjson})
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(rubynode_display INTERFACE)
target_sources(rubynode_display INTERFACE ${sources})
target_include_directories(rubynode_display INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(rubynode_display SYSTEM INTERFACE ${rapidjson})
# RapidJSON has a template with an error, in a member that nothing uses.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
  target_compile_options(rubynode_display INTERFACE -Wno-template-body)
endif()
