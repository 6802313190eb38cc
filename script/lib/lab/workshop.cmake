# What the lab adds to the project's build, so that an edit compiles quickly.

function(compile_quickly)
  foreach(target IN ITEMS rubynode rubynode_trace rubynode_commands rubynode_command)
    if(TARGET ${target})
      target_compile_options(${target} PRIVATE -O0)
    endif()
  endforeach()
  # The standard library's headers take half the time of compiling the parser.
  foreach(target IN ITEMS rubynode rubynode_trace)
    if(TARGET ${target})
      target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <memory> <mutex> <optional> <span> <string> <string_view> <utility> <vector>)
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL compile_quickly)
