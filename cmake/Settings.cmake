# Options and compiler settings that every folder shares.
option(SORTLAB_PROGRAM "Build the program and examples, not just the library"
       ${PROJECT_IS_TOP_LEVEL})
option(SORTLAB_TESTS "Build the tests, if the program is built and cmocka is found" ON)
option(SORTLAB_INSTALL "Make the install and package targets" ${PROJECT_IS_TOP_LEVEL})
option(SORTLAB_WERROR "Treat compiler warnings as errors" OFF)
option(SORTLAB_SANITIZE "Build the host code with ASan and UBSan" OFF)
option(SORTLAB_CUDA "Build the CUDA backend if the Toolkit is found" ON)
option(SORTLAB_PEERS "Build the peers whose libraries are found" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wconversion;-Wshadow>")
if(SORTLAB_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Werror>)
endif()
if(SORTLAB_SANITIZE)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:C,CXX>:-g;-fsanitize=address,undefined;-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=address,undefined)
endif()

# The library needs only their headers: it loads both drivers, and NVRTC, at run time.
find_path(OPENCL_HEADERS NAMES CL/cl.h OpenCL/opencl.h HINTS ${OpenCL_INCLUDE_DIR} REQUIRED)
if(SORTLAB_CUDA)
  find_package(CUDAToolkit 12 QUIET)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)
enable_testing()
