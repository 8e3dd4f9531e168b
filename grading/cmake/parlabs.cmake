# Gives the including project parlabs_add_lab(), and the parlabs program that its tests run.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/refuse_in_source.cmake")

set(PARLABS_VERSION 0.5.1)

option(PARLABS_TESTS "Build the project's own tests, in place of the labs' checks" OFF)
option(PARLABS_WERROR "Treat compiler warnings as errors" $ENV{PARLABS_WERROR})
option(PARLABS_BENCH "Build the benchmarks, as the first `./parlabs bench` does" OFF)
string(COMPARE NOTEQUAL "${PARLABS_TESTS}" ON parlabs_for_users)
option(PARLABS_UNITS "Compile many files as one: a quicker first build, and slower edits"
  ${parlabs_for_users})

# These are cached so that every folder of the project sees them, and grading/setup/refresh too.
get_filename_component(PARLABS_SOURCE "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(PARLABS_SOURCE "${PARLABS_SOURCE}" CACHE INTERNAL "The folder with common/ and grading/")

# As a guest in another project, parlabs keeps to a folder of its own and tolerates other tests.
cmake_path(IS_PREFIX PARLABS_SOURCE "${CMAKE_SOURCE_DIR}" parlabs_at_home)
if(parlabs_at_home)
  set(PARLABS_COURSE "${PARLABS_SOURCE}" CACHE INTERNAL "")
else()
  set(PARLABS_COURSE "${CMAKE_SOURCE_DIR}" CACHE INTERNAL "")
endif()
if(parlabs_at_home OR EXISTS "${CMAKE_SOURCE_DIR}/lab.toml")
  set(PARLABS_BUILD "${CMAKE_BINARY_DIR}" CACHE INTERNAL "")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
else()
  set(PARLABS_BUILD "${CMAKE_BINARY_DIR}/parlabs-tools" CACHE INTERNAL "")
endif()
set(PARLABS_PROGRAM "${PARLABS_BUILD}/bin/parlabs" CACHE INTERNAL "")
enable_testing()

add_library(parlabs_settings INTERFACE)
target_compile_features(parlabs_settings INTERFACE cxx_std_20)
target_include_directories(parlabs_settings INTERFACE "${PARLABS_SOURCE}/common")
target_compile_options(parlabs_settings INTERFACE
  -Wall -Wextra $<$<BOOL:${PARLABS_WERROR}>:-Werror>)

# What editors need to read a lab's files.
add_library(parlabs_lab_settings INTERFACE)
target_link_libraries(parlabs_lab_settings INTERFACE parlabs_settings)
target_compile_options(parlabs_lab_settings INTERFACE -fopenmp)

# How clang reads CUDA, for the judge and for editors.
# The empty --cuda-path hides any toolkit. The SDK version selects the launch calls of CUDA 9.2 on.
set(PARLABS_CLANG_FLAGS
  -x cuda -std=c++17 --cuda-gpu-arch=sm_75 --cuda-path=/dev/null -nocudainc -nocudalib
  -Xclang -target-sdk-version=11.5
  -isystem "${PARLABS_SOURCE}/common/gpusim/runtime/include" -include cuda_runtime.h)
add_library(parlabs_kernel_settings INTERFACE)
list(JOIN PARLABS_CLANG_FLAGS "\" \"" parlabs_quoted_flags)
target_compile_options(parlabs_kernel_settings INTERFACE
  "SHELL:\"${parlabs_quoted_flags}\"" --cuda-host-only -Wno-unknown-cuda-version)

# Everything that grading needs.
add_custom_target(parlabs_tools ALL
  COMMAND "${CMAKE_COMMAND}" -E touch "${CMAKE_BINARY_DIR}/tools.stamp" VERBATIM)

# parlabs_set_tool(<name> <words>) stores what the judge reads back with tool_words("<name>").
function(parlabs_set_tool name)
  list(FILTER ARGN EXCLUDE REGEX "-NOTFOUND$")
  list(JOIN ARGN ";" words)
  set_property(GLOBAL APPEND_STRING PROPERTY parlabs_tools "{\"${name}\", R\"(${words})\"},\n")
endfunction()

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

include("${CMAKE_CURRENT_LIST_DIR}/tools/mpi.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/lab.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/use_installed.cmake")
if(NOT PARLABS_INSTALLED_PROGRAM)
  include("${CMAKE_CURRENT_LIST_DIR}/from_source.cmake")
endif()
