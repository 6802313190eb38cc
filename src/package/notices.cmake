# Installs NOTICES, with the licences of the libraries that are compiled into the command. They are the system's
# own copies, so that they fit the versions used. `missing_notices` lists the variables of those not found.

set(notices "The rubynode command contains these libraries.\n")
set(missing_notices "")

# The other arguments are the names of the library's packages, on Debian and elsewhere.
macro(add_notice library)
  set(candidates "")
  foreach(package IN ITEMS ${ARGN})
    list(APPEND candidates doc/${package}/copyright)
    foreach(file IN ITEMS LICENSE license.txt COPYING.LESSERv3 COPYING.LIB COPYING.RUNTIME COPYING)
      list(APPEND candidates licenses/${package}/${file} doc/${package}/${file})
    endforeach()
  endforeach()
  find_file(RUBYNODE_${library}_LICENSE NAMES ${candidates} PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH}
    PATH_SUFFIXES share NO_DEFAULT_PATH DOC "The licence of ${library}, for packages")
  if(RUBYNODE_${library}_LICENSE)
    file(READ ${RUBYNODE_${library}_LICENSE} text)
    string(APPEND notices "\n======== ${library}\n\n${text}")
  else()
    list(APPEND missing_notices RUBYNODE_${library}_LICENSE)
  endif()
endmacro()

add_notice(CLI11 libcli11-dev cli11 cli11-devel)
add_notice(RapidJSON rapidjson-dev rapidjson rapidjson-devel)
add_notice(dtl libdtl-dev dtl dtl-devel)
get_target_property(link_options rubynode_command LINK_OPTIONS)
if(-static IN_LIST link_options)
  add_notice(RE2 libre2-dev re2)
  add_notice(yaml-cpp libyaml-cpp-dev yaml-cpp)
  add_notice(GMP libgmp-dev gmp)
  add_notice(libc libc6 glibc musl)
  add_notice(libgcc libgcc-s1 libgcc gcc-libs)
endif()

# Debian's copies only refer to the common licences.
string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z]+-[0-9]([.][0-9])?" common "${notices}")
list(REMOVE_DUPLICATES common)
foreach(file IN LISTS common)
  if(EXISTS ${file})
    file(READ ${file} text)
    string(APPEND notices "\n======== ${file}\n\n${text}")
  endif()
endforeach()

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/NOTICES "${notices}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/NOTICES TYPE DOC)
