# Debian's packages belong to its own Python, which need not be the first on the path.
foreach(candidate /usr/bin/python3 python3)
  execute_process(COMMAND ${candidate} -c "import hypothesis, numpy, pytest"
                  RESULT_VARIABLE lacks_modules ERROR_QUIET)
  if(NOT lacks_modules)
    set(python ${candidate})
    break()
  endif()
endforeach()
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
