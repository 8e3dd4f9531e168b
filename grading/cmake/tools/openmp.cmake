# OpenMP: g++'s libgomp, LLVM's libomp with Archer for races, and Boost.Context for the clock.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libgomp.so
  OUTPUT_VARIABLE PARLABS_LIBGOMP OUTPUT_STRIP_TRAILING_WHITESPACE)

# Archer works only with the libomp of its own LLVM, so both come from one folder.
file(GLOB llvm_folders /usr/lib/llvm-*/lib)
# conda-forge renames it, so that libomp does not load it unasked.
find_library(PARLABS_ARCHER NAMES archer libarcher.so.bak NAMES_PER_DIR HINTS ${llvm_folders})
cmake_path(GET PARLABS_ARCHER PARENT_PATH archer_folder)
find_library(PARLABS_LIBOMP omp HINTS "${archer_folder}" NO_DEFAULT_PATH)
find_library(PARLABS_BOOST_CONTEXT NAMES libboost_context.a boost_context NAMES_PER_DIR REQUIRED)

parlabs_set_tool(archer "${PARLABS_ARCHER}")
parlabs_set_tool(libomp "${PARLABS_LIBOMP}")
parlabs_set_tool(boost_context "${PARLABS_BOOST_CONTEXT}")
