# What `cmake --install` and `cpack` give. Every installed path is relative, so the result can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS rubynode EXPORT rubynode-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/rubynode TYPE INCLUDE)
# The tables that the public headers include.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
foreach(header IN LISTS headers)
  file(STRINGS ${header} tables REGEX [[^#include ".*\.def"]])
  list(TRANSFORM tables REPLACE [[.*"(.*)".*]] "${PROJECT_SOURCE_DIR}/defs/\\1")
  install(FILES ${tables} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rubynode)
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rubynode)
install(EXPORT rubynode-targets NAMESPACE rubynode:: DESTINATION ${cmake_folder})
write_basic_package_version_file(rubynode-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES rubynode-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/rubynode-config-version.cmake
  DESTINATION ${cmake_folder})

file(RELATIVE_PATH includes_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(rubynode.pc.in rubynode.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rubynode.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(RUBYNODE_COMMAND)
  # The man page and the completions come from what the commands declare.
  file(GLOB describer_sources CONFIGURE_DEPENDS *.cpp)
  add_executable(rubynode_describer ${describer_sources})
  set_target_properties(rubynode_describer PROPERTIES UNITY_BUILD ON)
  target_compile_options(rubynode_describer PRIVATE -O0)
  target_link_libraries(rubynode_describer PRIVATE rubynode_commands)
  set(descriptions rubynode.1 rubynode.bash _rubynode rubynode.fish)
  add_custom_command(OUTPUT ${descriptions} COMMAND rubynode_describer DEPENDS rubynode_describer
    COMMENT "Writing the man page and the completions")
  add_custom_target(rubynode_descriptions ALL DEPENDS ${descriptions})

  set(data ${CMAKE_INSTALL_DATAROOTDIR})
  install(TARGETS rubynode_command)
  include(notices.cmake)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rubynode.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rubynode.bash
    DESTINATION ${data}/bash-completion/completions RENAME rubynode)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_rubynode DESTINATION ${data}/zsh/site-functions)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rubynode.fish DESTINATION ${data}/fish/vendor_completions.d)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(DPKG_EXECUTABLE dpkg)
  if(DPKG_EXECUTABLE)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The rubynode project")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_PACKAGE_FILE_NAME rubynode-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_MISSING_NOTICES ${missing_notices})
  set(CPACK_PRE_BUILD_SCRIPTS
    ${CMAKE_CURRENT_SOURCE_DIR}/require_notices.cmake ${CMAKE_CURRENT_SOURCE_DIR}/debian_layout.cmake)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A command and a C++ library that parse, print and run Ruby programs.")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, ruby (>= 1:3.1)")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
