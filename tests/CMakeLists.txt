find_package(cmocka CONFIG QUIET)
if(NOT cmocka_FOUND)
  message(STATUS "sortlab: cmocka not found, so the tests are left out")
  return()
endif()

# Kernel caches are shared by all tests, and by all build folders given the same path here.
set(SORTLAB_TEST_CACHE ${PROJECT_BINARY_DIR}/test-cache CACHE PATH "Kernel cache of the tests")

set(no_settings ${CMAKE_CURRENT_BINARY_DIR}/no-user-settings)
set(SORTLAB_TEST_ENVIRONMENT
    SORTLAB=${PROJECT_BINARY_DIR}/sortlab
    SORTLAB_SOURCE_DIR=${PROJECT_SOURCE_DIR}
    SORTLAB_BINARY_DIR=${PROJECT_BINARY_DIR}
    XDG_CACHE_HOME=${SORTLAB_TEST_CACHE}
    POCL_CACHE_DIR=${SORTLAB_TEST_CACHE}/pocl
    CUDA_CACHE_PATH=${SORTLAB_TEST_CACHE}/cuda
    XDG_CONFIG_HOME=${no_settings}
    XDG_DATA_HOME=${no_settings}
    # NVIDIA's driver maps memory into the gap that ASan would protect. LeakSanitizer can misjudge
    # the bounds of a loaded driver's thread-local storage, and crash as it scans them.
    ASAN_OPTIONS=protect_shadow_gap=0:allocator_may_return_null=1:intercept_tls_get_addr=0
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0
    UBSAN_OPTIONS=print_stacktrace=1
    PYTHONDONTWRITEBYTECODE=1)

# sortlab_add_script_test(NAME COMMAND word... [LABELS label...] [ENVIRONMENT a=b...] [TIMEOUT s])
# runs a command in the calling folder's build folder, where $SORTLAB is the program. A test
# labelled no-sanitize is left out of the ASan and UBSan run, and one labelled slow runs only
# under scripts/test --all.
function(sortlab_add_script_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" TIMEOUT "COMMAND;LABELS;ENVIRONMENT")
  if(NOT test_TIMEOUT)
    set(test_TIMEOUT 1200)
  endif()
  add_test(NAME ${name} COMMAND ${test_COMMAND})
  set(environment ${SORTLAB_TEST_ENVIRONMENT} ${test_ENVIRONMENT})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${environment}" ENVIRONMENT_MODIFICATION SORTLAB_TUNING=unset:
    LABELS "${test_LABELS}" TIMEOUT ${test_TIMEOUT})
endfunction()

# sortlab_add_test_program(NAME SOURCES file... [LIBRARIES target...]) builds a cmocka program.
function(sortlab_add_test_program program)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${program} ${test_SOURCES})
  target_include_directories(${program} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(${program} PRIVATE ${test_LIBRARIES} ${CMOCKA_LIBRARIES})
endfunction()

# sortlab_add_test(NAME SOURCES file... [LIBRARIES target...] [ARGS word...] ...) does both, with the
# program test_NAME.
function(sortlab_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" TIMEOUT "SOURCES;LIBRARIES;ARGS;LABELS;ENVIRONMENT")
  string(MAKE_C_IDENTIFIER test_${name} program)
  sortlab_add_test_program(${program} SOURCES ${test_SOURCES} LIBRARIES ${test_LIBRARIES})
  sortlab_add_script_test(${name} COMMAND ${program} ${test_ARGS} LABELS ${test_LABELS}
                          ENVIRONMENT ${test_ENVIRONMENT} TIMEOUT ${test_TIMEOUT})
endfunction()

# Debian's packages belong to its own Python, which need not be the first on the path.
foreach(candidate /usr/bin/python3 python3)
  execute_process(COMMAND ${candidate} -c "import hypothesis, numpy, pytest"
                  RESULT_VARIABLE lacks_modules ERROR_QUIET)
  if(NOT lacks_modules)
    set(SORTLAB_TEST_PYTHON ${candidate})
    break()
  endif()
endforeach()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
