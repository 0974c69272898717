# How the project's own targets are compiled. None of it reaches a consumer.

# What only the build needs. Spectra states no version, but had no such header before 1.0.
knightgraph_find_package(nlohmann_json 3.10 CONFIG)
find_path(KNIGHTGRAPH_SPECTRA_INCLUDE_DIR Spectra/JDSymEigsBase.h)
knightgraph_record(Spectra KNIGHTGRAPH_SPECTRA_INCLUDE_DIR "" 1.0)
if(KNIGHTGRAPH_PROGRAM)
  knightgraph_find_package(CLI11 2.1 CONFIG)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  knightgraph_record(g++ CMAKE_CXX_COMPILER_ID "${CMAKE_CXX_COMPILER_VERSION}" 12)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  knightgraph_record(Clang CMAKE_CXX_COMPILER_ID "${CMAKE_CXX_COMPILER_VERSION}" 14)
endif()
if(knightgraph_missing)
  list(JOIN knightgraph_missing "\n  " missing)
  message(FATAL_ERROR "knightgraph needs:\n  ${missing}\n"
    "Install these, or use environment.yml; docs/install.md has the commands.")
endif()

if(PROJECT_IS_TOP_LEVEL)
  # -O3 builds more slowly, and the loops that matter are vectorised explicitly.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Compiles the sources under each folder of `parent` as one file, so that they share the templates
# that they instantiate. Highway's kernels include themselves, and stay apart. They are always
# optimised: in an unoptimised build, fmt's pragmas break g++ 12's AVX-512 intrinsics.
function(knightgraph_join_sources target parent)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH name ${parent} ${source})
    if(source MATCHES "/(distance|spectral)/detail/kernels.cpp$")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
    else()
      string(REGEX MATCH "^[^/]*/" folder ${name})
      string(MAKE_C_IDENTIFIER "${folder}all" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KNIGHTGRAPH_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# For a target that includes detail/ headers.
function(knightgraph_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} PRIVATE
    fmt::fmt hwy::hwy TBB::tbb Threads::Threads Iconv::Iconv OpenSSL::Crypto knightgraph::flint
    knightgraph::mpfr knightgraph::isl knightgraph::cairo knightgraph::cadical)
  target_include_directories(${target} SYSTEM PRIVATE ${KNIGHTGRAPH_SPECTRA_INCLUDE_DIR}
    $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
  # MPFR's macros take no class that converts to a pointer; its functions do.
  target_compile_definitions(${target} PRIVATE MPFR_USE_NO_MACRO)
  # -fPIC everywhere lets the Python module link the library, and the program share its
  # precompiled header. g++ gives the last five warnings falsely, in joined sources and inside
  # Boost, Eigen and libstdc++.
  target_compile_options(${target} PRIVATE -fPIC -fno-semantic-interposition -Wall -Wextra -Wshadow
    $<$<BOOL:${KNIGHTGRAPH_WERROR}>:-Werror>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-restrict -Wno-array-bounds -Wno-stringop-overflow -Wno-subobject-linkage>)
endfunction()
