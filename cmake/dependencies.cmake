# What the library links, and the oldest version of each that it supports. The installed package
# reads this file too, since the library is static. So nothing here is an error: what is absent or
# too old is listed in knightgraph_missing, and the reader decides.

# Conda's compiler must have conda's libraries, though the system may have them too.
cmake_path(SET knightgraph_conda "$ENV{CONDA_PREFIX}")
if(knightgraph_conda)
  cmake_path(IS_PREFIX knightgraph_conda "${CMAKE_CXX_COMPILER}" knightgraph_uses_conda)
endif()
if(knightgraph_uses_conda)
  list(APPEND CMAKE_PREFIX_PATH "${knightgraph_conda}")
endif()

set(knightgraph_missing "")

# A version that a library does not state is taken to be new enough.
macro(knightgraph_record name found version oldest)
  if(NOT ${found})
    list(APPEND knightgraph_missing "${name} ${oldest} or later (not found)")
  elseif(NOT "${version}" STREQUAL "" AND "${version}" VERSION_LESS ${oldest})
    list(APPEND knightgraph_missing "${name} ${oldest} or later (found ${version})")
  endif()
endmacro()

# The version is compared here, since some packages refuse a request from an earlier major version.
macro(knightgraph_find_package name oldest)
  find_package(${name} QUIET ${ARGN})
  knightgraph_record(${name} ${name}_FOUND "${${name}_VERSION}" ${oldest})
endmacro()

# Defines knightgraph::NAME. These libraries have no CMake package, and pkg-config would ask for the
# development files of everything that they link. The version is the numbers on the first two lines
# of the file VERSION_IN, in the folder of headers or of the library, that match the pattern LINES.
function(knightgraph_find_c_library name oldest header)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "VERSION_IN;LINES" "")
  string(TOUPPER "KNIGHTGRAPH_${name}" prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  find_library(${prefix}_LIBRARY ${name})
  set(found FALSE)
  set(version "")
  if(${prefix}_INCLUDE_DIR AND ${prefix}_LIBRARY)
    set(found TRUE)
    cmake_path(GET ${prefix}_LIBRARY PARENT_PATH library_dir)
    foreach(folder IN ITEMS "${library_dir}" "${${prefix}_INCLUDE_DIR}")
      if(arg_VERSION_IN AND EXISTS "${folder}/${arg_VERSION_IN}")
        file(STRINGS "${folder}/${arg_VERSION_IN}" lines REGEX "${arg_LINES}" LIMIT_COUNT 2)
        string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
        list(JOIN numbers "." version)
      endif()
    endforeach()
    if(NOT TARGET knightgraph::${name})
      add_library(knightgraph::${name} UNKNOWN IMPORTED)
      set_target_properties(knightgraph::${name} PROPERTIES
        IMPORTED_LOCATION "${${prefix}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${prefix}_INCLUDE_DIR}")
    endif()
  endif()
  knightgraph_record(${name} found "${version}" ${oldest})
  set(knightgraph_missing "${knightgraph_missing}" PARENT_SCOPE)
endfunction()

knightgraph_find_package(Boost 1.74 CONFIG)
knightgraph_find_package(Eigen3 3.4 CONFIG)
knightgraph_find_package(fmt 8.1 CONFIG)
knightgraph_find_package(hwy 1.0 CONFIG)
knightgraph_find_package(TBB 2021.5 CONFIG)
find_package(OpenSSL QUIET COMPONENTS Crypto)
knightgraph_record(OpenSSL OPENSSL_FOUND "${OPENSSL_VERSION}" 1.1.1)
# These two are parts of glibc.
foreach(knightgraph_part IN ITEMS Iconv Threads)
  find_package(${knightgraph_part} QUIET)
  if(NOT ${knightgraph_part}_FOUND)
    list(APPEND knightgraph_missing "${knightgraph_part} (not found)")
  endif()
endforeach()

knightgraph_find_c_library(cadical 1.4 cadical.hpp)
knightgraph_find_c_library(cairo 1.16 cairo.h
  VERSION_IN cairo-version.h LINES "define CAIRO_VERSION_M(AJ|IN)OR")
knightgraph_find_c_library(flint 2.8 flint/flint.h
  VERSION_IN flint/flint.h LINES "define __FLINT_VERSION(_MINOR)? ")
knightgraph_find_c_library(gmp 6.2 gmp.h VERSION_IN gmp.h LINES "define __GNU_MP_VERSION(_MINOR)? ")
knightgraph_find_c_library(isl 0.24 isl/set.h VERSION_IN pkgconfig/isl.pc LINES "^Version:")
knightgraph_find_c_library(mpfr 4.1 mpfr.h VERSION_IN mpfr.h LINES "define MPFR_VERSION_M(AJ|IN)OR")
