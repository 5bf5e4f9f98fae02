if(SORTLAB_TEST_PYTHON)
  sortlab_add_script_test(docs-snippets LABELS no-sanitize slow
    ENVIRONMENT CC=${CMAKE_C_COMPILER} LIBDIR=${CMAKE_INSTALL_LIBDIR} SORTLAB_PYTHON=${SORTLAB_TEST_PYTHON}
    COMMAND ${SORTLAB_TEST_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_snippets.py)
  set_tests_properties(docs-snippets PROPERTIES RESOURCE_LOCK install)
endif()
