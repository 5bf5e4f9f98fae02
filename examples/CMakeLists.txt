# This folder is also a project of its own:
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 3.22)
project(sortlab_examples LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(sortlab 0.1 REQUIRED)
endif()
find_package(OpenCL REQUIRED)
find_package(CUDAToolkit QUIET)

foreach(name host_array records call_cost)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE sortlab::sortlab)
endforeach()

add_executable(opencl_axis opencl_axis.c)
target_link_libraries(opencl_axis PRIVATE sortlab::sortlab OpenCL::OpenCL)

if(CUDAToolkit_FOUND)
  add_executable(cuda_stream cuda_stream.c)
  target_link_libraries(cuda_stream PRIVATE sortlab::sortlab CUDA::cudart)
endif()

# A plug-in needs sortlab's headers, but not its library.
add_library(plugin MODULE plugin.c)
set_target_properties(plugin PROPERTIES PREFIX "")
target_include_directories(plugin PRIVATE
  $<TARGET_PROPERTY:sortlab::sortlab,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(plugin PRIVATE OpenCL::OpenCL)
