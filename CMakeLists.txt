cmake_minimum_required(VERSION 3.22)
include(grading/cmake/refuse_in_source.cmake)
project(parlabs LANGUAGES CXX)
include(grading/cmake/parlabs.cmake)

parlabs_add_hooks()

file(GLOB labs CONFIGURE_DEPENDS labs/*/CMakeLists.txt)
foreach(lab IN LISTS labs)
  cmake_path(GET lab PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
