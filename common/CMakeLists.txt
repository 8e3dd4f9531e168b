# The run-time libraries that the judge links into a student's program.

# Builds lib/libparlabs_<name>.a, which a recipe in grading/models/ names as "<name>".
function(parlabs_add_runtime name)
  add_library(parlabs_${name} STATIC ${ARGN})
  target_link_libraries(parlabs_${name} PUBLIC parlabs_settings)
  target_compile_options(parlabs_${name} PRIVATE -O2)
  set_target_properties(parlabs_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY "${PARLABS_BUILD}/lib")
  # Keeps the library's copies of standard templates to itself. The linker would otherwise swap
  # in the student's copies, which are instrumented, annotated and on the clock.
  # Its global variables are made before a whole program's entry (60), and outlive the program's.
  target_compile_options(parlabs_${name} PRIVATE
    "-specs=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/no_unique_symbols.specs")
  add_custom_command(TARGET parlabs_${name} POST_BUILD VERBATIM
    COMMAND "${CMAKE_OBJCOPY}" --remove-section=.group --wildcard -L _ZSt* -L _ZNSt* -L _ZNKSt*
            -L _ZNSa* -L _ZN9__gnu_cxx* --rename-section .init_array=.init_array.00050
            $<TARGET_FILE:parlabs_${name}>)
  add_dependencies(parlabs_tools parlabs_${name})
endfunction()

add_subdirectory(driver)
add_subdirectory(gpusim)
add_subdirectory(hybrid)
add_subdirectory(mpiwatch)
add_subdirectory(ompclock)
add_subdirectory(racewatch)
add_subdirectory(readwatch)
add_subdirectory(threadwatch)
add_subdirectory(wallclock)

# Vectorized<> takes in all that a function calls in its unit, so the files that use it stay apart.
parlabs_unite(parlabs_gpusim ptx "/ptx/" BUT "/(half|math_library)[.]" OPTIONS -O1)
parlabs_unite(parlabs_gpusim gpusim "/(ptx|profile|runtime)/|/(addresses|barriers|block|findings|\
launch_shape|masks|member_masks|memory|module|ordering|paths|phases|plan|printing|race_report|\
releases|rows|services|shadow|steadiness|stops)[.]")

# unsupported.cpp declares the libraries' functions without their parameters. The tests' stand-in
# for a GPU links the CUDA calls without session.cpp.
foreach(name IN ITEMS cuda_runtime free_threads gomp_entry_points hybrid memory_traffic racewatch
                      threadwatch turns whole_program)
  parlabs_unite(parlabs_${name} ${name} . BUT "/(session|unsupported)[.]")
endforeach()
