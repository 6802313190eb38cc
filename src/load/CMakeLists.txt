# What lets Ruby load lowered files. The gem links it, and so does the extension that the command carries.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rubynode_load STATIC EXCLUDE_FROM_ALL ${sources})
set_target_properties(rubynode_load PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(rubynode_load PRIVATE ${light_optimization})
target_include_directories(rubynode_load PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(rubynode_load PUBLIC rubynode ${CMAKE_DL_LIBS})
