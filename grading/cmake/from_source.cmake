# Builds the judge and the run-time libraries.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11)
  message(FATAL_ERROR "The checkers need g++ 11 or later. Configure a fresh build folder with "
                      "-DCMAKE_CXX_COMPILER=g++")
endif()

parlabs_set_tool(version ${PARLABS_VERSION})
parlabs_set_tool(course "${PARLABS_COURSE}")
parlabs_set_tool(tools "${PARLABS_SOURCE}")
parlabs_set_tool(build "${PARLABS_BUILD}")
parlabs_set_tool(cxx "${CMAKE_CXX_COMPILER}")
parlabs_set_tool(cxx_version "${CMAKE_CXX_COMPILER_VERSION}")
parlabs_set_tool(sandboxes bubblewrap landlock user)
parlabs_set_tool(ctest "${CMAKE_CTEST_COMMAND}")
if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  parlabs_set_tool(poison_locals -ftrivial-auto-var-init=pattern)
endif()
foreach(tools IN ITEMS cuda gpu openmp prefixes)
  include("${CMAKE_CURRENT_LIST_DIR}/tools/${tools}.cmake")
endforeach()

if(PARLABS_TESTS)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  include(GoogleTest)
endif()

add_subdirectory("${PARLABS_SOURCE}/common" "${PARLABS_BUILD}/common")
add_subdirectory("${PARLABS_SOURCE}/grading" "${PARLABS_BUILD}/grading")

# Most of a first build is spent reading the same standard headers again. A compiler cache and the
# linters cannot use precompiled ones, and the tests' build shows an #include that is missing.
# With them, g++ 12 also gives a false warning.
if(NOT PARLABS_TESTS AND NOT PARLABS_WERROR AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(parlabs_headers <algorithm> <array> <functional> <map> <memory> <optional> <string> <vector>)
  target_precompile_headers(parlabs_gpusim PRIVATE ${parlabs_headers} <cmath> <unordered_map>)
  foreach(target IN ITEMS parlabs_judge parlabs_classroom parlabs)
    target_precompile_headers(${target} PRIVATE
      ${parlabs_headers} <chrono> <filesystem> <mutex> <set> <sstream> <fmt/format.h>)
  endforeach()
endif()
