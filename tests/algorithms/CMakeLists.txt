# The CPU shape, a GPU's shape forced on to PoCL, and tiny GPU tiles under Oclgrind's checks.
set(libraries sortlab_test_support sortlab)
sortlab_add_test(kernels-cpu SOURCES test_kernels.c LIBRARIES ${libraries} ARGS cpu
                 LABELS no-sanitize)
sortlab_add_script_test(kernels-gpu-shape COMMAND test_kernels_cpu gpu-shape LABELS no-sanitize)
sortlab_add_test(radix SOURCES test_radix.c LIBRARIES ${libraries} LABELS no-sanitize)

find_program(OCLGRIND oclgrind)
sortlab_add_script_test(
  kernels-oclgrind COMMAND ${OCLGRIND} --data-races --uniform-writes $<TARGET_FILE:test_kernels_cpu>
  tiny LABELS no-sanitize)
# Oclgrind reports what it finds and still exits with 0.
set_tests_properties(kernels-oclgrind PROPERTIES FAIL_REGULAR_EXPRESSION
                     "data race|Invalid (read|write)|divergence|FATAL ERROR|[Uu]naligned")

sortlab_add_test(schedules SOURCES test_schedules.c LIBRARIES sortlab_internal)
sortlab_add_test(shorter-rows SOURCES test_shorter_rows.c LIBRARIES ${libraries})
