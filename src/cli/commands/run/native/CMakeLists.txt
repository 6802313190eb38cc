# The extension that the command gives to Ruby, and with it the Ruby files that it needs, as one object.

add_library(rubynode_preload MODULE preload.cpp)
set_target_properties(rubynode_preload PROPERTIES PREFIX "" OUTPUT_NAME native SUFFIX .so)
target_include_directories(rubynode_preload PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(rubynode_preload PRIVATE rubynode_load)
target_link_options(rubynode_preload PRIVATE -s LINKER:--gc-sections
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(STATIC_PROGRAM_RUNS)
  target_link_options(rubynode_preload PRIVATE -static-libstdc++ -static-libgcc)
endif()

add_library(rubynode_transdb MODULE transdb.cpp)
set_target_properties(rubynode_transdb PROPERTIES PREFIX "" OUTPUT_NAME transdb SUFFIX .so)
target_include_directories(rubynode_transdb PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_options(rubynode_transdb PRIVATE -s LINKER:--as-needed)

# With an expression, a generator for several configurations adds no folder to it.
set_target_properties(rubynode_preload rubynode_transdb PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}>)

# For each file its name, a NUL, its size and its bytes, as ruby_environment.cpp reads them.
file(GLOB carried CONFIGURE_DEPENDS ../ruby/*.rb)
list(APPEND carried ${PROJECT_SOURCE_DIR}/src/ruby/lib/rubynode/loader.rb
  ${PROJECT_SOURCE_DIR}/src/ruby/lib/rubynode/lowering.rb ${CMAKE_CURRENT_BINARY_DIR}/native.so
  ${CMAKE_CURRENT_BINARY_DIR}/transdb.so)
set(assembly ".section .note.GNU-stack,\"\"\n.section .rodata\n.globl rubynode_carried_files\nrubynode_carried_files:\n")
foreach(path IN LISTS carried)
  cmake_path(GET path FILENAME name)
  string(REPLACE transdb.so enc/trans/transdb.so name ${name})
  string(APPEND assembly ".asciz \"${name}\"\n.4byte 2f - 1f\n1: .incbin \"${path}\"\n2:\n")
endforeach()
string(APPEND assembly ".byte 0\n.globl rubynode_carried_digest\nrubynode_carried_digest: .incbin \"digest\"\n.byte 0\n")
file(CONFIGURE OUTPUT carried.s CONTENT "${assembly}" @ONLY)
file(CONFIGURE OUTPUT digest.cmake CONTENT [=[
set(paths [[@carried@]])
foreach(path IN LISTS paths)
  file(SHA256 "${path}" one)
  string(SHA256 all "${all}${one}")
endforeach()
string(SUBSTRING ${all} 0 16 digest)
file(WRITE digest ${digest})
]=] @ONLY)
add_custom_command(OUTPUT carried.o COMMAND ${CMAKE_COMMAND} -P digest.cmake
  COMMAND ${CMAKE_CXX_COMPILER} -c carried.s -o carried.o
  DEPENDS rubynode_preload rubynode_transdb ${carried} ${CMAKE_CURRENT_BINARY_DIR}/carried.s COMMENT "Packing the files for Ruby")
add_library(rubynode_carried STATIC ${CMAKE_CURRENT_BINARY_DIR}/carried.o)
set_target_properties(rubynode_carried PROPERTIES LINKER_LANGUAGE CXX)
