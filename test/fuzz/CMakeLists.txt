# The properties, with the command's views that they check.
set(views error_report excerpt json)
list(TRANSFORM views REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/cli/format/\\0.cpp")
add_library(fuzz_properties STATIC properties.cpp edit_property.cpp flow_property.cpp ${views})
target_include_directories(fuzz_properties PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(fuzz_properties PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(fuzz_properties PRIVATE rubynode rubynode_display gmp)
# RapidJSON 1.1 adds an offset to a null pointer whenever it first grows a buffer.
target_compile_options(fuzz_properties PRIVATE -fno-sanitize=pointer-overflow)
target_link_libraries(fuzz_test PRIVATE fuzz_properties)

# script/fuzz builds these, with Clang.
foreach(property IN ITEMS parse round_trip flow edit)
  add_executable(${property}_fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
  target_compile_definitions(${property}_fuzzer PRIVATE PROPERTY=check_${property})
  target_link_libraries(${property}_fuzzer PRIVATE fuzz_properties)
  target_link_options(${property}_fuzzer PRIVATE -fsanitize=fuzzer)
endforeach()
