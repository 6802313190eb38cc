# CPack runs this. A package is handed on, so it must not lack a licence.

if(CPACK_MISSING_NOTICES)
  message(FATAL_ERROR "The licences of some libraries in the command were not found. "
    "Configure with the path of each: ${CPACK_MISSING_NOTICES}")
endif()
