# Peers are modules that the program loads at run time. Each is built only if its library is found,
# and works with this compiler.
add_custom_target(peers)
if(NOT SORTLAB_PEERS)
  return()
endif()

include(CheckCXXSourceCompiles)
include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  message(STATUS "sortlab: no C++ compiler, so no peers")
  return()
endif()
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

function(sortlab_add_peer name)
  string(MAKE_C_IDENTIFIER peer_${name} target)
  add_library(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/peers
    INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  add_dependencies(peers ${target})
  if(SORTLAB_INSTALL)
    install(TARGETS ${target} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/sortlab/peers)
  endif()
  message(STATUS "sortlab: peer module ${name}")
endfunction()

set(compiler PEER_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
sortlab_add_peer(std-sort std_sort.cpp)
target_compile_definitions(peer_std_sort PRIVATE ${compiler})

# Sets `works` if `program` builds with the libraries that follow it. The program tries only the
# library, so that a mistake in the peer's own source still fails the build.
function(sortlab_try_peer name library program)
  set(CMAKE_REQUIRED_LIBRARIES ${ARGN})
  set(CMAKE_REQUIRED_QUIET ON)
  string(MAKE_C_IDENTIFIER "SORTLAB_WORKS_${library}" answer)
  check_cxx_source_compiles("${program}" ${answer})
  set(works ${${answer}} PARENT_SCOPE)
  if(NOT ${answer})
    message(STATUS "sortlab: no ${name} peer, because ${library} does not compile")
    unset(${answer} CACHE) # so that a mended library is tried again
  endif()
endfunction()

find_package(hwy CONFIG QUIET)
set(works OFF)
if(TARGET hwy::hwy_contrib)
  sortlab_try_peer(vqsort "Highway ${hwy_VERSION} in ${hwy_DIR}" [[
    #include <hwy/contrib/sort/vqsort.h>
    int main() { hwy::K32V32 pair{}; hwy::Sorter()(&pair.key, 1, hwy::SortAscending()); }]]
    hwy::hwy_contrib)
endif()
if(works)
  sortlab_add_peer(vqsort vqsort.cpp)
  target_link_libraries(peer_vqsort PRIVATE hwy::hwy_contrib)
endif()

find_package(OpenMP QUIET COMPONENTS CXX)
find_path(IPS4O_INCLUDE_DIR ips4o.hpp)
if(IPS4O_INCLUDE_DIR AND OpenMP_CXX_FOUND)
  sortlab_add_peer(ips4o ips4o.cpp)
  target_include_directories(peer_ips4o SYSTEM PRIVATE ${IPS4O_INCLUDE_DIR})
  target_compile_definitions(peer_ips4o PRIVATE ${compiler})
  target_link_libraries(peer_ips4o PRIVATE OpenMP::OpenMP_CXX atomic)
endif()

find_package(Boost 1.61 CONFIG QUIET)
find_package(OpenCL QUIET)
set(works OFF)
if(Boost_FOUND AND OpenCL_FOUND)
  sortlab_try_peer(boost-compute "Boost.Compute ${Boost_VERSION} in ${Boost_DIR}" [[
    #define CL_TARGET_OPENCL_VERSION 120
    #include <boost/compute/algorithm/sort.hpp>
    int main() {}]]
    Boost::headers OpenCL::OpenCL)
endif()
if(works)
  sortlab_add_peer(boost-compute boost_compute.cpp)
  target_compile_definitions(peer_boost_compute PRIVATE
    CL_TARGET_OPENCL_VERSION=120 BOOST_ALLOW_DEPRECATED_HEADERS PEER_BOOST_VERSION="${Boost_VERSION}")
  # The host only enqueues, and -O3 is much slower to compile.
  target_compile_options(peer_boost_compute PRIVATE -O1)
  target_link_libraries(peer_boost_compute PRIVATE Boost::headers OpenCL::OpenCL)
endif()

# nvcc refuses GPUs that are too old or too new for it, and host compilers likewise.
function(sortlab_try_nvcc)
  set(probe ${CMAKE_CURRENT_BINARY_DIR}/probe.cu)
  file(WRITE ${probe} "#include <cub/version.cuh>\n")
  list(TRANSFORM ARGN REPLACE ".+" "-gencode=arch=compute_\\0,code=sm_\\0" OUTPUT_VARIABLE flags)
  foreach(host IN ITEMS $ENV{CUDAHOSTCXX} ${CMAKE_CUDA_HOST_COMPILER})
    set(host_flag -ccbin=${host})
  endforeach()
  separate_arguments(user_flags UNIX_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  execute_process(
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++17 ${flags} ${host_flag} ${user_flags}
            -c ${probe} -o ${probe}.o
    RESULT_VARIABLE failure OUTPUT_QUIET ERROR_VARIABLE cause ERROR_STRIP_TRAILING_WHITESPACE)
  string(COMPARE EQUAL "${failure}" 0 works)
  set(works ${works} PARENT_SCOPE)
  if(NOT works)
    message(STATUS "sortlab: no CUB peers, because nvcc fails here: ${cause}")
  endif()
endfunction()

# CUB takes minutes to compile, so by default it is built only where it could run.
set(SORTLAB_CUB AUTO CACHE STRING "Build the CUB peers: ON, OFF, or AUTO where a GPU answers")
set(SORTLAB_CCCL_INCLUDE_DIR "" CACHE PATH "Holds a cub/, cuda/ and thrust/ to build with")
if(SORTLAB_CCCL_INCLUDE_DIR AND NOT EXISTS ${SORTLAB_CCCL_INCLUDE_DIR}/cub/version.cuh)
  message(FATAL_ERROR "SORTLAB_CCCL_INCLUDE_DIR has no cub/version.cuh: "
                      "${SORTLAB_CCCL_INCLUDE_DIR}")
endif()
if(SORTLAB_CUB AND CUDAToolkit_NVCC_EXECUTABLE AND SORTLAB_CUDA)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capabilities ERROR_QUIET RESULT_VARIABLE no_gpu)
  if(no_gpu AND SORTLAB_CUB STREQUAL "AUTO")
    message(STATUS "sortlab: no NVIDIA GPU, so no CUB peers (-DSORTLAB_CUB=ON builds them)")
    return()
  endif()
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    if(no_gpu)
      set(capabilities 9.0)
    endif()
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" architectures "${capabilities}")
    list(TRANSFORM architectures REPLACE "\\." "")
    list(REMOVE_DUPLICATES architectures)
    if(SORTLAB_CUB STREQUAL "AUTO")
      sortlab_try_nvcc(${architectures})
      if(NOT works)
        return()
      endif()
    endif()
    set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "GPUs that CUB is compiled for")
  endif()
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "CUDA compiler")
  enable_language(CUDA)
  add_subdirectory(cub)
elseif(SORTLAB_CUB AND NOT SORTLAB_CUB STREQUAL "AUTO")
  message(FATAL_ERROR "SORTLAB_CUB=ON needs SORTLAB_CUDA=ON and the CUDA Toolkit's nvcc")
endif()
