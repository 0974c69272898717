# For a machine without apt or root. docs/install.md has the commands.
name: knightgraph
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - cadical
  - cairo
  - cli11
  - eigen
  - fmt
  - fonts-conda-forge
  - gmp
  - isl
  - libboost-devel
  - libflint
  - libhwy
  - libiconv
  - mpfr
  - nlohmann_json
  - openssl
  - spectralib
  - tbb-devel
  # For the Python package.
  - python
  - pip
  - setuptools
  - pybind11
  - numpy
  - scipy
  - pandas
  - networkx
  # For analysis/recheck.
  - z3-solver
