# Lets `ctest` run in a source folder, by handing over to the build folder that belongs to it.

# parlabs_forward(CTestTestfile.cmake | CTestCustom.cmake), from the file of that name.
macro(parlabs_forward file)
  # CTest reads both files from their own folder, but sets no variable that names it.
  execute_process(COMMAND pwd OUTPUT_VARIABLE here OUTPUT_STRIP_TRAILING_WHITESPACE)
  get_filename_component(name "${here}" NAME)
  set(built "${here}/build")
  if(NOT EXISTS "${built}/CTestTestfile.cmake" AND EXISTS "${here}/lab.toml")
    get_filename_component(built "${here}/../../build/labs/${name}" ABSOLUTE)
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
