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

include("${CMAKE_CURRENT_LIST_DIR}/units.cmake")
add_subdirectory("${PARLABS_SOURCE}/common" "${PARLABS_BUILD}/common")
add_subdirectory("${PARLABS_SOURCE}/grading" "${PARLABS_BUILD}/grading")

# A compiler cache and the linters cannot use precompiled headers, and g++ 12 gives a
# false warning with them.
if(NOT PARLABS_TESTS AND NOT PARLABS_WERROR AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  include("${CMAKE_CURRENT_LIST_DIR}/precompiled.cmake")
endif()
