add_library(sortlab_test_variants STATIC variants.c)
target_link_libraries(sortlab_test_variants PUBLIC sortlab_test_support sortlab_internal)
add_executable(list_kernels list_kernels.c)
target_link_libraries(list_kernels PRIVATE sortlab_test_variants)
sortlab_add_test(schedules SOURCES test_schedules.c LIBRARIES sortlab_test_variants)

sortlab_add_test_program(test_kernels SOURCES test_kernels.c kernel_cases.c radix_cases.c
                         LIBRARIES sortlab_test_variants)
find_program(OCLGRIND oclgrind)

# Each sort in the CPU form, in the GPU form, and with tiny GPU tiles under Oclgrind's checks.
file(GLOB readmes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/algorithms
     ${PROJECT_SOURCE_DIR}/algorithms/*/README.md)
list(TRANSFORM readmes REPLACE "/.*" "" OUTPUT_VARIABLE sorts)
list(TRANSFORM sorts REPLACE _ -)
foreach(sort ${sorts} auto)
  sortlab_add_script_test(kernels-cpu-${sort} COMMAND test_kernels cpu ${sort} LABELS no-sanitize)
  sortlab_add_script_test(kernels-gpu-${sort} COMMAND test_kernels gpu ${sort}
                          LABELS no-sanitize slow)
endforeach()
foreach(sort ${sorts})
  sortlab_add_script_test(
    kernels-oclgrind-${sort} LABELS no-sanitize slow
    COMMAND ${OCLGRIND} --data-races --uniform-writes $<TARGET_FILE:test_kernels> tiny ${sort})
  # Oclgrind reports what it finds and still exits with 0.
  set_tests_properties(kernels-oclgrind-${sort} PROPERTIES FAIL_REGULAR_EXPRESSION
                       "data race|Invalid (read|write)|divergence|FATAL ERROR|[Uu]naligned")
endforeach()
