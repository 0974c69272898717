file(GLOB_RECURSE sources CONFIGURE_DEPENDS knightgraph/*.cpp)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/embedded/*
  ${PROJECT_SOURCE_DIR}/data/published/*.csv)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(CONFIGURE OUTPUT ${generated}/version.inc CONTENT "\"${PROJECT_VERSION}\"\n")
# The list is a dependency too, so that a deleted file is noticed.
file(CONFIGURE OUTPUT ${generated}/embedded.list CONTENT "${embedded}")
add_custom_command(OUTPUT ${generated}/embedded.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/data/embedded
    -DOUTPUT=${generated}/embedded.inc -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} ${generated}/embedded.list ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)

add_custom_target(knightgraph_embedded DEPENDS ${generated}/embedded.inc)

add_library(knightgraph STATIC ${sources})
add_dependencies(knightgraph knightgraph_embedded)
add_library(knightgraph::knightgraph ALIAS knightgraph)
knightgraph_configure(knightgraph)
knightgraph_join_sources(knightgraph ${CMAKE_CURRENT_SOURCE_DIR}/knightgraph)
target_include_directories(knightgraph
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${generated})
target_link_libraries(knightgraph PUBLIC Boost::headers Eigen3::Eigen knightgraph::gmp)
if(KNIGHTGRAPH_PRECOMPILE)
  target_precompile_headers(knightgraph PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)
endif()

if(KNIGHTGRAPH_PYTHON)
  add_subdirectory(python)
endif()
