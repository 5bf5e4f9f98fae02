# What `cmake --install` and CPack deliver. Nothing installed names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sortlab)
install(TARGETS sortlab sortlab_static EXPORT sortlab-targets)
install(DIRECTORY include/sortlab TYPE INCLUDE)
install(EXPORT sortlab-targets NAMESPACE sortlab:: DESTINATION ${package_dir})
write_basic_package_version_file(sortlab-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/sortlab-config.cmake ${PROJECT_BINARY_DIR}/sortlab-config-version.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sortlab.pc.in sortlab.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sortlab.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC FILES_MATCHING PATTERN *.md)
install(DIRECTORY results/plots DESTINATION ${CMAKE_INSTALL_DOCDIR}/results)
install(FILES results/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/results)
install(DIRECTORY algorithms examples TYPE DOC) # the manual links into both

if(SORTLAB_PROGRAM)
  # All that is installed. Under Ninja, `--target sortlab` would mean the program's file.
  add_custom_target(sortlab_installed)
  add_dependencies(sortlab_installed sortlab sortlab_static sortlab_program peers sortlab_python)
  install(FILES docs/sortlab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(PROGRAMS scripts/sweep-parallel scripts/sweep-slurm
          DESTINATION ${CMAKE_INSTALL_DATADIR}/sortlab)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES /[.]git/ /[.]git$ ^${PROJECT_SOURCE_DIR}/build /sortlab-results/)
  include(CPack)
endif()
