sortlab_add_test(report-statistics SOURCES statistics.c LIBRARIES sortlab_harness)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(suite page plots tables compare)
  sortlab_add_script_test(report-${suite}
                          COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${suite}.py)
endforeach()

find_program(BROWSER NAMES chromium google-chrome)
if(BROWSER)
  sortlab_add_script_test(report-browser LABELS no-sanitize ENVIRONMENT BROWSER=${BROWSER}
                          COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_browser.py)
endif()

# For error_rates.py, which is a benchmark and not a test.
add_library(repeated MODULE repeated.c)
set_target_properties(repeated PROPERTIES PREFIX "")
target_link_libraries(repeated PRIVATE sortlab)
