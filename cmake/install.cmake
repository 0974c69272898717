# The installed program, library, public headers and CMake package; and the .deb of them.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/knightgraph)

install(TARGETS knightgraph EXPORT knightgraph)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/promised_headers.txt)
file(STRINGS cmake/promised_headers.txt promised_headers)
foreach(header IN LISTS promised_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES lib/knightgraph/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/knightgraph/${folder})
endforeach()
install(FILES LICENSE NOTICE.md README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY analysis/recheck DESTINATION ${CMAKE_INSTALL_DATADIR}/knightgraph
  PATTERN __pycache__ EXCLUDE)
if(TARGET knight)
  set_target_properties(knight PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS knight)
endif()

install(EXPORT knightgraph NAMESPACE knightgraph:: FILE targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(knightgraph-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/knightgraph-config.cmake cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/knightgraph-config-version.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The knightgraph developers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libboost-dev, libeigen3-dev, libfmt-dev, libgmp-dev, libisl-dev, libflint-dev, \
libmpfr-dev, libhwy-dev, libtbb-dev, libcairo2-dev, libssl-dev, libcadical-dev")
  include(CPack)
endif()
