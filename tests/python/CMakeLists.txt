set(python ${SORTLAB_TEST_PYTHON})
if(NOT python)
  message(STATUS "sortlab: no Python has NumPy, Hypothesis and pytest, so its tests are left out")
  return()
endif()

foreach(name arrays plugins)
  sortlab_add_script_test(
    python-${name} LABELS no-sanitize
    ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python SORTLAB_PYTHON=${python}
    COMMAND ${python} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
endforeach()
sortlab_add_script_test(python-wheel LABELS no-sanitize slow ENVIRONMENT PYTHON=${python}
                        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/wheel.sh)
