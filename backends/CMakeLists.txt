add_library(sortlab_backends OBJECT binary_cache.c process.c opencl/build.c opencl/capabilities.c
                                    opencl/devices.c opencl/opencl.c opencl/pocl_cache.c opencl/timer.c)
target_include_directories(sortlab_backends SYSTEM PRIVATE ${OPENCL_HEADERS})
sortlab_embed(sortlab_backends warps.cl opencl/prelude.cl opencl/subgroups.cl)

if(SORTLAB_CUDA AND CUDAToolkit_FOUND AND TARGET CUDA::nvrtc)
  target_sources(sortlab_backends PRIVATE cuda/build.c cuda/compile.c cuda/cuda.c cuda/devices.c
                                          cuda/driver.c)
  target_include_directories(sortlab_backends SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(
    sortlab_backends PRIVATE NVRTC_SONAME="libnvrtc.so.${CUDAToolkit_VERSION_MAJOR}"
                             TOOLKIT_LIBRARIES="$<TARGET_FILE_DIR:CUDA::nvrtc>")
  sortlab_embed(sortlab_backends cuda/prelude.cl)
else()
  target_sources(sortlab_backends PRIVATE cuda/absent.c)
endif()
