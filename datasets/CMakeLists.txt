find_package(OpenMP COMPONENTS C)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_package(Iconv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(sortlab_datasets STATIC ${sources})
sortlab_embed(sortlab_datasets orders/pair.cl orders/fields.cl orders/lookup.cl orders/terasort.cl)
target_include_directories(sortlab_datasets SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR}
                                                           ${CSV_INCLUDE_DIR})
# Whoever links this also links sortlab or sortlab_static, for the names of the key types.
target_link_libraries(sortlab_datasets PRIVATE sortlab_program_support ${CSV_LIBRARY}
                                               Iconv::Iconv m)

# A fused multiply-add rounds differently, and would make inputs depend on the machine.
target_compile_options(sortlab_datasets PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)

if(OpenMP_C_FOUND)
  target_link_libraries(sortlab_datasets PRIVATE OpenMP::OpenMP_C)
else()
  target_compile_options(sortlab_datasets PRIVATE -Wno-unknown-pragmas)
endif()
