cmake_minimum_required(VERSION 3.22)
include(grading/cmake/refuse_in_source.cmake)
project(parlabs LANGUAGES CXX)
include(grading/cmake/parlabs.cmake)

# A project that fetches this one gets the tools alone.
if(PROJECT_IS_TOP_LEVEL)
  parlabs_add_course()
  include(grading/cmake/install.cmake)
endif()
