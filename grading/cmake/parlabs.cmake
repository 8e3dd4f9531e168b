# Adds the judge and the run-time libraries to the including project.
include_guard(GLOBAL)

cmake_path(SET PARLABS_ROOT NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")
string(REGEX REPLACE "/$" "" PARLABS_ROOT "${PARLABS_ROOT}")
set(PARLABS_BUILD "${CMAKE_CURRENT_BINARY_DIR}")

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11)
  message(FATAL_ERROR "The checkers need g++ 11 or later. Configure a fresh build folder with "
                      "-DCMAKE_CXX_COMPILER=g++")
endif()

option(PARLABS_TESTS "Build the project's own tests, in place of the labs' checks" OFF)
option(PARLABS_WERROR "Treat compiler warnings as errors" OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
enable_testing()

add_library(parlabs_settings INTERFACE)
target_compile_features(parlabs_settings INTERFACE cxx_std_20)
target_include_directories(parlabs_settings INTERFACE "${PARLABS_ROOT}/common")
target_compile_options(parlabs_settings INTERFACE
  -Wall -Wextra $<$<BOOL:${PARLABS_WERROR}>:-Werror>)

# Everything that grading needs.
add_custom_target(parlabs_tools ALL
  COMMAND "${CMAKE_COMMAND}" -E touch "${CMAKE_BINARY_DIR}/tools.stamp" VERBATIM)

# parlabs_set_tool(<name> <words>) stores what the judge reads back with tool_words("<name>").
function(parlabs_set_tool name)
  list(FILTER ARGN EXCLUDE REGEX "-NOTFOUND$")
  list(JOIN ARGN ";" words)
  set_property(GLOBAL APPEND_STRING PROPERTY parlabs_tools "{\"${name}\", R\"(${words})\"},\n")
endfunction()

parlabs_set_tool(course "${PARLABS_ROOT}")
parlabs_set_tool(tools "${PARLABS_ROOT}")
parlabs_set_tool(build "${PARLABS_BUILD}")
parlabs_set_tool(cxx "${CMAKE_CXX_COMPILER}")
parlabs_set_tool(cxx_version "${CMAKE_CXX_COMPILER_VERSION}")
parlabs_set_tool(sandboxes bubblewrap landlock)
parlabs_set_tool(ctest "${CMAKE_CTEST_COMMAND}")
if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  parlabs_set_tool(poison_locals -ftrivial-auto-var-init=pattern)
endif()

# What editors need to read a lab's files. Each model adds its headers and flags.
add_library(parlabs_lab_settings INTERFACE)
target_link_libraries(parlabs_lab_settings INTERFACE parlabs_settings)

foreach(model IN ITEMS cuda mpi openmp)
  include("${CMAKE_CURRENT_LIST_DIR}/tools/${model}.cmake")
endforeach()

if(PARLABS_TESTS)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  include(GoogleTest)
endif()

# parlabs_add_tests(<name> SOURCES <files> [LIBRARIES <targets>]) adds a GoogleTest program.
function(parlabs_add_tests name)
  if(NOT PARLABS_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE
    parlabs_settings ${arg_LIBRARIES} GTest::gmock GTest::gtest_main rapidcheck)
  set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)  # for the graders that it loads
  add_dependencies(${name} parlabs_tools)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/lab.cmake")
add_subdirectory("${PARLABS_ROOT}/common" "${PARLABS_BUILD}/common")
add_subdirectory("${PARLABS_ROOT}/grading" "${PARLABS_BUILD}/grading")
