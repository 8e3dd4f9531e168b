include("${CMAKE_CURRENT_LIST_DIR}/../../grading/cmake/forward.cmake")
parlabs_forward(CTestTestfile.cmake)
