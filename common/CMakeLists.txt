# The run-time libraries that the judge links into a student's program.

# Builds lib/libparlabs_<name>.a, which a recipe in grading/models/ names as "<name>".
function(parlabs_add_runtime name)
  add_library(parlabs_${name} STATIC ${ARGN})
  target_link_libraries(parlabs_${name} PUBLIC parlabs_settings)
  target_compile_options(parlabs_${name} PRIVATE -O2)
  set_target_properties(parlabs_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY "${PARLABS_BUILD}/lib")
  add_dependencies(parlabs_tools parlabs_${name})
endfunction()

add_subdirectory(driver)
add_subdirectory(gpusim)
add_subdirectory(mpiwatch)
add_subdirectory(ompclock)
