# Adds the judge and the run-time libraries to the including project.
include_guard(GLOBAL)

cmake_path(SET PARLABS_ROOT NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")
string(REGEX REPLACE "/$" "" PARLABS_ROOT "${PARLABS_ROOT}")
set(PARLABS_BUILD "${CMAKE_CURRENT_BINARY_DIR}")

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
add_custom_target(parlabs_tools ALL)

# parlabs_set_tool(<name> <words>) stores what the judge reads back with tool_words("<name>").
function(parlabs_set_tool name)
  list(FILTER ARGN EXCLUDE REGEX "-NOTFOUND$")
  list(JOIN ARGN ";" words)
  set_property(GLOBAL APPEND_STRING PROPERTY parlabs_tools "{\"${name}\", R\"(${words})\"},\n")
endfunction()

parlabs_set_tool(course "${PARLABS_ROOT}")
parlabs_set_tool(build "${PARLABS_BUILD}")
parlabs_set_tool(cxx "${CMAKE_CXX_COMPILER}")
parlabs_set_tool(cxx_version "${CMAKE_CXX_COMPILER_VERSION}")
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
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

add_subdirectory("${PARLABS_ROOT}/common" "${PARLABS_BUILD}/common")
add_subdirectory("${PARLABS_ROOT}/grading" "${PARLABS_BUILD}/grading")
