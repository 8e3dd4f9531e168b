# Programs that compare the simulator with a real GPU. They build wherever there is a toolkit.
set(CUDAToolkit_ROOT "${PARLABS_NVCC}/../..")
cmake_path(NORMAL_PATH CUDAToolkit_ROOT)
find_package(CUDAToolkit)
if(NOT TARGET CUDA::cuda_driver)
  return()
endif()

add_library(gpusim_on_gpu OBJECT on_gpu.cpp)
target_link_libraries(gpusim_on_gpu PUBLIC gpusim_test_support CUDA::cuda_driver)

add_executable(gpu_tests $<TARGET_OBJECTS:gpusim_result_tests>)
target_link_libraries(gpu_tests PRIVATE gpusim_on_gpu GTest::gmock GTest::gtest_main)

add_executable(gpu_watch watch.cpp)
target_link_libraries(gpu_watch PRIVATE gpusim_on_gpu)
# The toolkit's libcuda is only a stub to link with.
set_target_properties(gpu_tests gpu_watch PROPERTIES SKIP_BUILD_RPATH ON)

set(common "${CMAKE_CURRENT_SOURCE_DIR}/../..")
foreach(name IN ITEMS error_codes time_reductions)
  add_custom_command(OUTPUT gpu_${name} DEPFILE ${name}.d DEPENDS ${name}.cu VERBATIM
    COMMAND "${PARLABS_NVCC}" -std=c++17 -O2 -arch=sm_75 -I "${common}"
            -I "${common}/../labs/lab05-divergent-reduction" -MD -MF ${name}.d
            "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu" -o gpu_${name})
endforeach()
add_custom_target(gpu_bench ALL DEPENDS gpu_error_codes gpu_time_reductions)
add_dependencies(gpu_bench gpu_tests gpu_watch)
