find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sortlab_library OBJECT ${sources})
target_compile_definitions(sortlab_library PRIVATE SORTLAB_VERSION="${PROJECT_VERSION}")

set(parts sortlab_library sortlab_algorithms sortlab_backends sortlab_support)
list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)

set(SORTLAB_OBJECTS ${objects} PARENT_SCOPE)

add_library(sortlab SHARED ${objects})
set_target_properties(sortlab PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION
                                                                    ${PROJECT_VERSION_MAJOR})

# For tests that reach past the public API.
add_library(sortlab_internal STATIC EXCLUDE_FROM_ALL ${objects})

# Joined into one object, the library's inner names can be made local, and so can't clash with a
# program's own.
if(NOT APPLE) # whose linker does this by itself
  set(localize COMMAND ${CMAKE_OBJCOPY} --localize-hidden sortlab.o)
endif()
add_custom_command(
  OUTPUT sortlab.o
  COMMAND ${CMAKE_LINKER} -r -o sortlab.o ${objects} ${localize}
  DEPENDS ${parts} ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(sortlab_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/sortlab.o)
set_target_properties(sortlab_static PROPERTIES OUTPUT_NAME sortlab LINKER_LANGUAGE C)

foreach(target sortlab sortlab_static sortlab_internal)
  target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(sortlab::sortlab ALIAS sortlab)
add_library(sortlab::sortlab_static ALIAS sortlab_static)
