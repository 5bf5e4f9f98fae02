# The Python package: its sources, the library, and the program as a library. Making it needs no
# Python. A build has it in python/sortlab, and an installation or a wheel in LIBDIR/sortlab.
find_package(Threads REQUIRED)
set(package ${PROJECT_BINARY_DIR}/python/sortlab)

add_library(sortlab_python_library MODULE ${SORTLAB_OBJECTS})
target_link_libraries(sortlab_python_library PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_library(sortlab_python_program MODULE ../harness/main.c)
target_link_libraries(sortlab_python_program PRIVATE sortlab_harness)
target_link_options(sortlab_python_program PRIVATE LINKER:-Bsymbolic)
foreach(part library program)
  set_target_properties(sortlab_python_${part} PROPERTIES OUTPUT_NAME sortlab-${part}
                        LIBRARY_OUTPUT_DIRECTORY ${package})
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.py *.typed)
foreach(source ${sources})
  configure_file(${source} ${source} COPYONLY)
endforeach()
add_custom_target(sortlab_python)
add_dependencies(sortlab_python sortlab_python_library sortlab_python_program)

if(SORTLAB_INSTALL)
  set(installed ${CMAKE_INSTALL_LIBDIR}/sortlab)
  install(TARGETS sortlab_program)
  install(TARGETS sortlab_python_library sortlab_python_program LIBRARY DESTINATION ${installed})
  install(DIRECTORY sortlab/ DESTINATION ${installed} PATTERN __pycache__ EXCLUDE)
endif()
