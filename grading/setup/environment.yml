# What ./parlabs takes from conda-forge on an account that cannot install packages.txt.
# conda-forge has no SimGrid, so the script `conda` beside this file builds it from source.
name: parlabs
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=12
  - conda-gcc-specs # lets g++ find the libraries below without an activated environment
  - binutils # under their plain names, which the compilers' packages leave out
  - cmake
  - make
  - ninja
  - cli11
  - fmt
  - nlohmann_json
  - toml11
  - xxhash
  - elfutils
  - libarchive
  - yaml-cpp
  - libutf8proc
  - libboost-devel
  - bubblewrap
  - openmpi=4.1
  - llvm-openmp=19
  - clangxx=19
  - pip # only to fetch SimGrid's source
