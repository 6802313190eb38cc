cmake_minimum_required(VERSION 3.20)
project(rubynode VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The library uses the standard library alone, so that the gem builds with only a compiler.
file(GLOB library_sources CONFIGURE_DEPENDS
  src/base/*.cpp src/tree/*.cpp src/syntax/*.cpp src/lex/*.cpp src/build/*.cpp src/parse/*.cpp)
add_library(rubynode STATIC ${library_sources})
target_include_directories(rubynode PUBLIC include defs PRIVATE src)
target_compile_options(rubynode PRIVATE -Wall -Wextra)
