# A project of someone else's. It fetches rubynode from RUBYNODE_URL, or else finds it installed.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(RUBYNODE_URL)
  include(FetchContent)
  FetchContent_Declare(rubynode GIT_REPOSITORY ${RUBYNODE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(rubynode)
else()
  find_package(rubynode 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE rubynode::rubynode)
