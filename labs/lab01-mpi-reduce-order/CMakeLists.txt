cmake_minimum_required(VERSION 3.22)
include(../../grading/cmake/refuse_in_source.cmake)
project(lab01 LANGUAGES CXX)
include(../../grading/cmake/parlabs.cmake)

parlabs_add_lab()
parlabs_add_tests(lab01_tests SOURCES tests/starter_test.cpp LIBRARIES parlabs_judge)
