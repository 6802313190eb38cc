# The gem's extension, for the tests: one for each Ruby that runs them, in build/ruby/ABI_VERSION/.
# `gem install` builds it through extconf.rb instead.

file(GLOB extension_sources CONFIGURE_DEPENDS *.cpp)

function(add_extension ruby)
  execute_process(
    COMMAND ${ruby} -rrbconfig -e [[print RbConfig::CONFIG.values_at(*ARGV).join(";")]]
            ruby_version DLEXT rubyhdrdir rubyarchhdrdir
    OUTPUT_VARIABLE facts COMMAND_ERROR_IS_FATAL ANY)
  list(POP_FRONT facts version suffix)
  set(target rubynode_gem_${version})
  if(TARGET ${target})
    return()
  endif()

  add_library(${target} MODULE ${extension_sources})
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME native SUFFIX .${suffix}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/ruby/${version}/rubynode
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(${target} SYSTEM PRIVATE ${facts})
  target_link_libraries(${target} PRIVATE rubynode rubynode_load)
  target_link_options(${target} PRIVATE
    $<IF:$<PLATFORM_ID:Darwin>,LINKER:-undefined$<COMMA>dynamic_lookup,LINKER:--exclude-libs$<COMMA>ALL>)
endfunction()

add_extension(${RUBYNODE_RUBY})
# Remembered, because the build configures itself again without the environment of script/test.
if(DEFINED ENV{RUBYNODE_RUBY})
  unset(RUBYNODE_OTHER_RUBY CACHE)
  find_program(RUBYNODE_OTHER_RUBY $ENV{RUBYNODE_RUBY} REQUIRED DOC "A second Ruby to build the gem for")
endif()
if(EXISTS "${RUBYNODE_OTHER_RUBY}")
  add_extension(${RUBYNODE_OTHER_RUBY})
endif()
