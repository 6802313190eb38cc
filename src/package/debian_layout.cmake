# CPack runs this on the files of each package. Debian wants a few of them in other places.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/doc/rubynode/LICENSE ${share}/doc/rubynode/copyright)
if(EXISTS ${share}/man)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/rubynode.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
