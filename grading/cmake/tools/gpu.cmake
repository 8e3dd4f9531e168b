# A real GPU: the files that show its driver, natively and under WSL, and nvcc's own CUDA runtime.
parlabs_set_tool(gpu /dev/nvidiactl /usr/lib/wsl/lib/libcuda.so.1)

set(PARLABS_CUDART "")
if(PARLABS_NVCC)
  file(REAL_PATH "${PARLABS_NVCC}" parlabs_toolkit)
  get_filename_component(parlabs_toolkit "${parlabs_toolkit}/../.." ABSOLUTE)
  file(GLOB parlabs_toolkit_targets "${parlabs_toolkit}/targets/*")  # conda's layout
  find_library(parlabs_cudart cudart_static NO_CACHE
    HINTS "${parlabs_toolkit}" ${parlabs_toolkit_targets} PATH_SUFFIXES lib64 lib)
  find_path(PARLABS_CUDA_INCLUDE cuda_runtime_api.h NO_CACHE
    HINTS "${parlabs_toolkit}" ${parlabs_toolkit_targets} PATH_SUFFIXES include)
  if(parlabs_cudart AND PARLABS_CUDA_INCLUDE)
    set(PARLABS_CUDART "${parlabs_cudart}")
  endif()
endif()
parlabs_set_tool(cudart ${PARLABS_CUDART})
