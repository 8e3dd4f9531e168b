add_executable(openmp_costs measure_costs.cpp)
target_compile_options(openmp_costs PRIVATE -O2 -fopenmp)
target_link_libraries(openmp_costs PRIVATE parlabs_settings -fopenmp)

add_executable(openmp_speedups speedups.cpp)
target_link_libraries(openmp_speedups PRIVATE parlabs_harness parlabs_judge)
target_compile_definitions(openmp_speedups PRIVATE KERNELS="${CMAKE_CURRENT_SOURCE_DIR}/kernels.cpp")
add_dependencies(openmp_speedups parlabs_tools)

# The judge compiles them. This target is for the compiler's warnings, editors and linters.
add_library(openmp_kernels OBJECT kernels.cpp)
target_compile_options(openmp_kernels PRIVATE -fopenmp)
target_link_libraries(openmp_kernels PRIVATE parlabs_settings)
