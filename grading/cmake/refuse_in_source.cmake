# Stops a build inside a source folder, where CMake would overwrite the two CTest forwarders.
if(EXISTS "${CMAKE_BINARY_DIR}/CMakeLists.txt" AND
   (EXISTS "${CMAKE_BINARY_DIR}/lab.toml" OR EXISTS "${CMAKE_BINARY_DIR}/grading/cmake"))
  message(FATAL_ERROR
    "parlabs is not built inside a source folder. Run:\n"
    "  rm -r CMakeCache.txt CMakeFiles\n"
    "  cmake -S . -B build\n")
endif()
