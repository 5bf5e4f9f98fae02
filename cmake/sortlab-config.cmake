# Gives sortlab::sortlab, the shared library, and sortlab::sortlab_static.
# Only the static library needs threads. OpenCL is found for programs that came to count on it.
find_package(OpenCL QUIET)
find_package(Threads QUIET)

include(${CMAKE_CURRENT_LIST_DIR}/sortlab-targets.cmake)
