cmake_minimum_required(VERSION 3.22)
project(sortlab VERSION 0.2.0 DESCRIPTION "Portable parallel sorts and their benchmark suite"
        LANGUAGES C)

include(GNUInstallDirs)
include(cmake/Settings.cmake)

add_subdirectory(support)
add_subdirectory(algorithms)
add_subdirectory(backends)
add_subdirectory(library)

if(SORTLAB_PROGRAM)
  add_subdirectory(datasets)
  add_subdirectory(harness)
  add_subdirectory(harness/peers)
  add_subdirectory(python)
  if(NOT SKBUILD) # a wheel has neither
    add_subdirectory(examples)
  endif()
  if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
    add_subdirectory(paper)
  endif()
  if(SORTLAB_TESTS)
    add_subdirectory(tests)
  endif()
endif()

if(SORTLAB_INSTALL AND NOT SKBUILD)
  include(cmake/Install.cmake)
endif()
