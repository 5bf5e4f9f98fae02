find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

set(public sortlab_test_support sortlab)
set(inner sortlab_test_support sortlab_internal)

sortlab_add_test(library-requests SOURCES requests.c LIBRARIES ${public})
sortlab_add_test(library-buffers SOURCES buffers.c LIBRARIES ${public} OpenCL::OpenCL
                                                             Threads::Threads)
sortlab_add_test(library-sorting SOURCES sorting.c known_faults.c properties.c LIBRARIES ${public}
                 LABELS slow)
sortlab_add_test(library-first-k SOURCES first_k.c LIBRARIES ${public})
sortlab_add_test(library-radix-shortcuts SOURCES radix_shortcuts.c LIBRARIES ${public}
                 LABELS no-sanitize)
sortlab_add_test(library-comparators SOURCES comparators.c LIBRARIES ${public} LABELS slow)
sortlab_add_script_test(
  library-comparators-gpu LABELS slow no-sanitize ENVIRONMENT SORTLAB_ONLY=an_order*
  COMMAND test_library_comparators gpu_shape=1,threads=16,items=4)
sortlab_add_test(library-networks SOURCES networks.c LIBRARIES ${public} LABELS no-sanitize)
sortlab_add_test(library-process SOURCES process.c LIBRARIES ${public})
sortlab_add_test(library-tested-drivers SOURCES tested_drivers.c LIBRARIES sortlab_harness)
sortlab_add_test(library-overlap SOURCES overlap.c LIBRARIES ${inner})
sortlab_add_test(library-tuning SOURCES tuning.c LIBRARIES ${inner} Threads::Threads)
sortlab_add_test(
  library-no-device SOURCES no_device.c LIBRARIES ${public}
  ENVIRONMENT OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no-vendors OCL_ICD_FILENAMES=
              CUDA_VISIBLE_DEVICES=-1)
sortlab_add_script_test(
  library-exports LABELS no-sanitize
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh $<TARGET_FILE:sortlab>
          $<TARGET_FILE:sortlab_static>)

sortlab_add_test(library-opencl-faults SOURCES faults.c opencl_watch.c
                 LIBRARIES sortlab_test_support sortlab_static OpenCL::OpenCL)
target_compile_definitions(test_library_opencl_faults PRIVATE DEVICE="opencl:0" RUNS_KERNELS=1)
file(READ opencl_watch.c watcher)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS opencl_watch.c)
string(REGEX MATCHALL "cl[A-Z][A-Za-z]+" watched "${watcher}")
list(REMOVE_ITEM watched clGetEventInfo clGetPlatformIDs clGetDeviceIDs clGetProgramInfo
                         clGetProgramBuildInfo)
list(APPEND watched dlsym malloc calloc realloc)
list(TRANSFORM watched PREPEND LINKER:--wrap=)
target_link_options(test_library_opencl_faults PRIVATE ${watched})

# PoCL keeps a cache of its own, so ours is tried on Oclgrind and on CUDA.
sortlab_add_test_program(test_library_cache SOURCES cache.c LIBRARIES ${public})
find_program(OCLGRIND oclgrind)
if(OCLGRIND)
  sortlab_add_script_test(library-opencl-cache LABELS no-sanitize
                          COMMAND ${OCLGRIND} $<TARGET_FILE:test_library_cache> opencl:0)
  sortlab_add_script_test(library-untested-driver LABELS no-sanitize
                          COMMAND ${OCLGRIND} $<TARGET_FILE:sortlab_program> devices)
  set_tests_properties(library-untested-driver PROPERTIES PASS_REGULAR_EXPRESSION
                       "driver tested +no: run `sortlab check --preset quick --device opencl:0`")
endif()

if(SORTLAB_CUDA AND TARGET CUDA::nvrtc)
  # It has a folder to itself, where no other program's run path leads.
  add_library(sortlab_mock_cuda SHARED mock_cuda.c)
  set_target_properties(sortlab_mock_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                                                     LIBRARY_OUTPUT_DIRECTORY mock)
  target_include_directories(sortlab_mock_cuda SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
  set(mocked LD_LIBRARY_PATH=$<TARGET_FILE_DIR:sortlab_mock_cuda>)

  sortlab_add_test(library-cuda SOURCES cuda.c LIBRARIES ${public} sortlab_mock_cuda
                   ENVIRONMENT ${mocked} LABELS slow)
  sortlab_add_test(library-cuda-faults SOURCES faults.c LIBRARIES ${public} sortlab_mock_cuda
                   ENVIRONMENT ${mocked})
  target_compile_definitions(test_library_cuda_faults PRIVATE DEVICE="cuda:0" RUNS_KERNELS=0)
  sortlab_add_script_test(library-cuda-cache COMMAND test_library_cache cuda:0
                          ENVIRONMENT ${mocked})
  sortlab_add_script_test(library-cuda-planning COMMAND sortlab_gpu_test cuda:0 bitonic cache
                          ENVIRONMENT ${mocked})
endif()

add_subdirectory(gpu)
