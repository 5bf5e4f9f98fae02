set(SORTLAB_CUB_VARIANTS common CACHE STRING
    "What CUB is compiled for: common, all, or a list of [top-]KEY-VALUE-ORDER")

set(keys u8 i8 u16 i16 f16 bf16 u32 i32 f32 u64 i64 f64)
set(variants ${SORTLAB_CUB_VARIANTS})
if(variants STREQUAL "common")
  set(variants u32-none u32-u32 u32-u64 i32-none f32-none f32-u32 f32-u64
               u64-none u64-u32 u64-u64 i64-none i64-u32 f64-none f64-u32
               u8-none u16-none u16-u32 f16-none f16-u32 bf16-none bf16-u32
               top-u32-none top-f32-index)
  list(TRANSFORM variants APPEND -ascending)
  list(APPEND variants u32-none-descending f32-u32-descending top-f32-index-descending)
elseif(variants STREQUAL "all")
  set(variants)
  foreach(key ${keys})
    foreach(types ${key}-none ${key}-u32 ${key}-u64 top-${key}-none top-${key}-index)
      list(APPEND variants ${types}-ascending ${types}-descending)
    endforeach()
  endforeach()
endif()

set(cccl ${SORTLAB_CCCL_INCLUDE_DIR})
if(NOT cccl)
  list(TRANSFORM CUDAToolkit_INCLUDE_DIRS APPEND /cccl OUTPUT_VARIABLE cccl)
endif()
find_file(top_header cub/device/device_batched_topk.cuh PATHS ${cccl} NO_DEFAULT_PATH NO_CACHE)
if(NOT top_header)
  list(FILTER variants EXCLUDE REGEX "^top-")
endif()

set(sources module.cu support.cu)
foreach(variant ${variants})
  string(REGEX MATCH "^(top-)?([a-z0-9]+)-(none|u32|u64|index|index64)-(ascending|descending)$"
         parts ${variant})
  set(is_top "${CMAKE_MATCH_1}")
  set(key "${CMAKE_MATCH_2}")
  set(value "${CMAKE_MATCH_3}")
  string(COMPARE EQUAL "${CMAKE_MATCH_4}" descending descending)
  if(NOT key IN_LIST keys OR (NOT is_top AND value MATCHES "index"))
    message(FATAL_ERROR "SORTLAB_CUB_VARIANTS: '${variant}' is not [top-]KEY-VALUE-ORDER, with a "
                        "key type, a VALUE of none, u32 or u64 (after top- also index or index64), "
                        "and ascending or descending")
  endif()
  if(is_top)
    string(TOUPPER ${value} value)
    configure_file(top_sorts.cu.in ${variant}.cu @ONLY)
  else()
    string(REPLACE i u plain_key ${key})
    configure_file(device_sorts.cu.in ${variant}.cu @ONLY)
    configure_file(row_kernels.cu.in rows-${plain_key}-${value}.cu @ONLY)
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/rows-${plain_key}-${value}.cu)
  endif()
  list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${variant}.cu)
endforeach()
list(REMOVE_DUPLICATES sources)

sortlab_add_peer(cub ${sources})
target_include_directories(peer_cub PRIVATE .)
# As a system folder it would be searched after the Toolkit's own CCCL.
target_include_directories(peer_cub PRIVATE ${SORTLAB_CCCL_INCLUDE_DIR})
target_compile_definitions(peer_cub PRIVATE CCCL_DISABLE_NVTX
  CUB_DISABLE_TOPK_UNSUPPORTED_ARCH_ASSERT PEER_CUB_HAS_TOP=$<BOOL:${top_header}>)
target_compile_options(peer_cub PRIVATE -Xfatbin=-compress-all)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8)
  target_compile_options(peer_cub PRIVATE --compress-mode=size)
endif()
set_target_properties(peer_cub PROPERTIES CUDA_STANDARD 17 CUDA_RUNTIME_LIBRARY Static
                                          CUDA_VISIBILITY_PRESET hidden)
