# Sources compile in groups, each as one unit: the standard headers are read once, and its files inline each other.

# Most of a compile goes into the standard library's templates, which each unit must instantiate again. So a
# release build has few units. Other builds have many, so that an edit compiles quickly.
string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Release few_units)

# Puts the sources that match the patterns in the unit of that name. A later call may take some of them away.
function(group_in_unit name)
  file(GLOB_RECURSE sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()

# Compiles one unit of a target with more options. CMake has no name for a unit but the path of its file.
function(unit_options target name)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${name}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

# For all code but the parser's. More gains under a tenth, and takes half as long again to compile.
set(light_optimization $<$<CONFIG:Release>:-O1>)
