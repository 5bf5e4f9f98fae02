find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

# Everything but main, so that tests can link it.
file(GLOB harness_sources CONFIGURE_DEPENDS */*.c)
list(FILTER harness_sources EXCLUDE REGEX "/peers/[^/]*$")
add_library(sortlab_harness STATIC ${harness_sources})
target_link_libraries(
  sortlab_harness PUBLIC sortlab_datasets sortlab_program_support sortlab_static PkgConfig::JANSSON
                         Threads::Threads m ${CMAKE_DL_LIBS})
target_include_directories(sortlab_harness SYSTEM PRIVATE ${OPENCL_HEADERS})

file(RELATIVE_PATH peers ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/sortlab/peers)
set_source_files_properties(measure/catalog.c measure/python.c PROPERTIES
                            COMPILE_DEFINITIONS INSTALLED_PEERS_FOLDER="${peers}")

# The header is there from configuring on, for linters, and is brought up to date by every build.
set(commit_header ${CMAKE_CURRENT_BINARY_DIR}/commit.h)
set(write_commit ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_header} -P
                 ${PROJECT_SOURCE_DIR}/cmake/Commit.cmake)
execute_process(COMMAND ${write_commit})
add_custom_target(sortlab_commit COMMAND ${write_commit} BYPRODUCTS ${commit_header} VERBATIM)
add_dependencies(sortlab_harness sortlab_commit)
target_include_directories(sortlab_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

find_package(OpenMP COMPONENTS C)
if(OpenMP_C_FOUND)
  target_link_libraries(sortlab_harness PUBLIC OpenMP::OpenMP_C)
else()
  target_compile_options(sortlab_harness PRIVATE -Wno-unknown-pragmas)
endif()

add_subdirectory(report)
add_subdirectory(verify)

add_executable(sortlab_program main.c)
target_link_libraries(sortlab_program PRIVATE sortlab_harness)
set_target_properties(sortlab_program PROPERTIES OUTPUT_NAME sortlab
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
