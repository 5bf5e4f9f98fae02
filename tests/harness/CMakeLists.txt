foreach(name verifier measuring records)
  sortlab_add_test(harness-${name} SOURCES test_${name}.c LIBRARIES sortlab_harness)
endforeach()

sortlab_add_test(harness-checksum SOURCES test_checksum.c LIBRARIES sortlab_harness ARGS opencl:0)
find_program(OCLGRIND oclgrind)
if(OCLGRIND)
  sortlab_add_script_test(harness-checksum-oclgrind LABELS no-sanitize COMMAND ${OCLGRIND}
                          --data-races $<TARGET_FILE:test_harness_checksum> opencl:0 60)
  # Oclgrind reports what it finds and still exits with 0.
  set_tests_properties(harness-checksum-oclgrind PROPERTIES FAIL_REGULAR_EXPRESSION
                       "data race|Invalid (read|write)|divergence|FATAL ERROR|[Uu]naligned")
endif()
if(SORTLAB_CUDA AND TARGET CUDA::nvrtc) # the mock driver compiles kernels, and runs none
  sortlab_add_script_test(harness-checksum-nvrtc COMMAND test_harness_checksum cuda:0 0
                          ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:sortlab_mock_cuda>)
endif()

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
add_library(cheats MODULE cheats.c)
target_link_libraries(cheats PRIVATE OpenCL::OpenCL Threads::Threads)
add_library(faulty_sorters MODULE faulty.c)
set_target_properties(faulty_sorters PROPERTIES PREFIX "")

find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(name usage sweep survival check bits top_and_records explain tune workflow cheats)
  sortlab_add_script_test(harness-${name}
                          COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py
                          ENVIRONMENT FAULTY_SORTERS=$<TARGET_FILE:faulty_sorters>
                                      CHEATS=$<TARGET_FILE:cheats>)
endforeach()
