# A user's project. The test writes the manual's examples beside it, and headers.cpp.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(knightgraph GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(knightgraph)
else()
  find_package(knightgraph REQUIRED)
endif()

add_library(headers OBJECT headers.cpp)
target_link_libraries(headers PRIVATE knightgraph::knightgraph)

file(GLOB examples example*.cpp)
foreach(source IN LISTS examples)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE knightgraph::knightgraph)
endforeach()
