# Lets `ctest` run in a source folder, by handing over to the build folder that belongs to it.

# parlabs_forward(CTestTestfile.cmake | CTestCustom.cmake), from the file of that name.
macro(parlabs_forward file)
  get_filename_component(name "${CMAKE_CURRENT_LIST_DIR}" NAME)
  set(built "${CMAKE_CURRENT_LIST_DIR}/build")
  if(NOT EXISTS "${built}/CTestTestfile.cmake" AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/lab.toml")
    get_filename_component(built "${CMAKE_CURRENT_LIST_DIR}/../../build/labs/${name}" ABSOLUTE)
  endif()
  if("${file}" STREQUAL "CTestCustom.cmake")
    include("${built}/${file}" OPTIONAL)
  elseif(EXISTS "${built}/${file}")
    subdirs("${built}")
  else()
    message(FATAL_ERROR "parlabs is not set up yet. In the course's top folder, run:\n"
                        "  ./parlabs list\n"
                        "or:\n"
                        "  cmake -S . -B build && cmake --build build\n")
  endif()
endmacro()
