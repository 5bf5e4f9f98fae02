function(check_peer test name)
  string(MAKE_C_IDENTIFIER peer_${name} module)
  if(TARGET ${module})
    sortlab_add_script_test(peers-${test} COMMAND sortlab_program check --algorithm ${name} ${ARGN})
  endif()
endfunction()

# Old VQSort misorders floats that are closer than epsilon, with some of its random pivots.
find_package(hwy CONFIG QUIET)
if(hwy_VERSION VERSION_LESS 1.0.5)
  set(vqsort_keys --key u16,i16,u32,i32,u64,i64)
endif()
foreach(name std-sort vqsort ips4o)
  check_peer(${name} ${name} ${${name}_keys})
  # The matrix's floats hold NaNs, which these peers are excused from.
  check_peer(${name}-floats ${name} --key f32,f64 --distribution gaussian --size 1000)
endforeach()
check_peer(ips4o-threads ips4o --key i32,f64 --value none --stable no --layout flat --size 300000
           --distribution gaussian --strict)
# Boost.Compute builds kernels for each combination of types, which is slow on PoCL.
check_peer(boost-compute boost-compute --key u32 --value none,index --layout flat --size 0,1,33,5000
           --distribution few-unique)

if(TARGET peer_std_sort)
  sortlab_add_test(peers-bit-ranges SOURCES bit_ranges.c LIBRARIES sortlab_static ${CMAKE_DL_LIBS})
  sortlab_add_script_test(peers-limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits.sh)
  sortlab_add_script_test(peers-broken-libraries LABELS no-sanitize
                          COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/broken-libraries.sh)
endif()

if(TARGET peer_cub)
  if(SORTLAB_CCCL_INCLUDE_DIR)
    file(STRINGS ${SORTLAB_CCCL_INCLUDE_DIR}/cub/version.cuh version REGEX "define CUB_VERSION ")
    string(REGEX MATCH "[0-9]+" version "${version}")
  endif()
  sortlab_add_test(peers-cub SOURCES cub.c LIBRARIES ${CMAKE_DL_LIBS}
                   ENVIRONMENT CUB_MODULE=$<TARGET_FILE:peer_cub> GIVEN_CUB_VERSION=${version})
endif()
